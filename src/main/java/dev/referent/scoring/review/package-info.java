/** Labels that may be wrong, and corrections to them. */
package dev.referent.scoring.review;
