/**
 * The maths of docs/method.md, as plain functions over float64.
 *
 * <p>Uses {@code base}, {@code corpus} and {@code tensor}. Knows no model, no disk and no Kafka.
 */
package dev.referent.metrics;
