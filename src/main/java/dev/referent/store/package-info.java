/**
 * Sentences, vectors and checkpoints on disk. Files only grow, so a checkpoint is their lengths.
 *
 * <p>Uses {@code base}, {@code corpus} and {@code metrics}. Knows no model and no Kafka.
 */
package dev.referent.store;
