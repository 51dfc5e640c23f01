/**
 * One corpus under one run: takes batches, keeps their sums, and refreshes the exact scores. {@code analyze} and the
 * service both drive a {@link dev.referent.scoring.CorpusScorer}.
 *
 * <p>Uses the packages from {@code base} to {@code store}. Knows no Kafka and no Vert.x.
 */
package dev.referent.scoring;
