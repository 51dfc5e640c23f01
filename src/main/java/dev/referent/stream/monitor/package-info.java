/** Follows {@code referent.metrics} and the offsets, to say what the scores are and whether they have settled. */
package dev.referent.stream.monitor;
