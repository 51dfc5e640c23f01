/**
 * Turns sentences into the vectors of their mentions, and prompts into words: checkpoints, tokenizers, architectures,
 * the encoder and the decoder.
 *
 * <p>An architecture, such as {@code Gpt2}, only maps settings and weight names onto {@code Transformer} and
 * {@code TransformerBlock}. Uses {@code base}, {@code corpus} and {@code tensor}.
 */
package dev.referent.model;
