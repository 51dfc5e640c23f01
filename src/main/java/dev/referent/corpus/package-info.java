/**
 * Sentences, mentions and their validation.
 *
 * <p>Uses only {@code base}. The readers of files are in {@code read}, below it.
 */
package dev.referent.corpus;
