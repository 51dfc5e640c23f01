/** What arriving mentions are taken for, the freeze, and the alerts that follow from both. */
package dev.referent.scoring.watch;
