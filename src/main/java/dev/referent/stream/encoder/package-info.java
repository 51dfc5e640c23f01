/** From {@code referent.sentences} through the model to {@code referent.embeddings} and the dead letters. */
package dev.referent.stream.encoder;
