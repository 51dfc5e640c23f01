/**
 * Turns sentences into the vectors of their mentions: checkpoints, tokenizers, architectures and the encoder.
 *
 * <p>An architecture, such as {@code Gpt2}, only maps settings and weight names onto {@code Transformer} and
 * {@code Block}. Uses {@code corpus} and {@code tensor}.
 */
package dev.referent.model;
