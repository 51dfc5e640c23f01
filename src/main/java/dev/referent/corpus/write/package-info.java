/**
 * Writes sentences for people and other tools.
 *
 * <p>Uses only {@code corpus} and {@code base}.
 */
package dev.referent.corpus.write;
