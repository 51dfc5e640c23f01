package dev.referent.model;

import java.util.List;

/**
 * A text's tokens, without those that the tokenizer puts around them.
 *
 * @param words the tokenizer's own: for BERT, what spaces and punctuation set apart
 */
public record Tokens(long[] ids, List<Word> words) {
    /** From code point {@code start} to before {@code end}, without spaces, and from token {@code first} to {@code last}. */
    public record Word(int start, int end, int first, int last) {}
}
