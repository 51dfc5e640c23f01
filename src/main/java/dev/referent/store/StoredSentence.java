package dev.referent.store;

import dev.referent.corpus.Sentence;

/**
 * A sentence as the store holds it.
 *
 * @param line its line in the file that it came from, or 0
 * @param firstRow mention m has its vectors in row {@code firstRow + m}
 */
public record StoredSentence(Sentence sentence, long line, long firstRow) {}
