/**
 * Sentences, mentions, their validation and the file readers, with the few plain types that every layer shares.
 *
 * <p>Uses no other package of referent.
 */
package dev.referent.corpus;
