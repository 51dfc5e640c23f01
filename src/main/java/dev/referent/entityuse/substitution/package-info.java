/** Mention substitution: how a classifier or a masked LM fares when the names in its input change. */
package dev.referent.entityuse.substitution;
