/**
 * Sentences, mentions and their validation, with the few plain types that every layer shares.
 *
 * <p>Uses no other package of referent. The readers of files are in {@code formats}, below it.
 */
package dev.referent.corpus;
