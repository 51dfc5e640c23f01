package dev.referent.study;

import dev.referent.corpus.Mention;
import dev.referent.corpus.Sentence;

/**
 * A mention in its sentence.
 *
 * @param index its place among the sentence's mentions
 * @param number its number in the labels, or -1 where it is not scored
 */
public record Occurrence(Sentence sentence, int index, int number) {
    public Mention mention() {
        return sentence.mentions().get(index);
    }

    public boolean scored() {
        return number >= 0;
    }

    /** Names the mention under any model, and in any order of the records. */
    public String key() {
        return sentence.id() + "#" + index;
    }
}
