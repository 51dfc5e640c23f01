/** From {@code referent.embeddings} through the store and the scores to {@code referent.metrics}. */
package dev.referent.stream.aggregator;
