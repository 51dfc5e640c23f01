/**
 * Analyses of a corpus that has been scored to the end.
 *
 * <p>Uses every package from {@code corpus} to {@code store}. Knows no Kafka and no Vert.x.
 */
package dev.referent.study;
