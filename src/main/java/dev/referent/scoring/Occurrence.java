package dev.referent.scoring;

import dev.referent.corpus.Mention;
import dev.referent.corpus.Sentence;
import dev.referent.metrics.Labels;
import dev.referent.store.CorpusStore;
import dev.referent.store.StoredSentence;

/**
 * A mention in its sentence.
 *
 * @param index its place among the sentence's mentions
 * @param number its number in the labels, or -1 where it is not scored
 */
public record Occurrence(Sentence sentence, int index, int number) {
    /** The mention as it was scored, even if its record has been corrected since. Read from disk. */
    public static Occurrence of(CorpusStore store, Labels labels, int number) {
        long row = labels.mention(number).row();
        StoredSentence stored = store.atRow(row).orElseThrow();
        return new Occurrence(stored.sentence(), (int) (row - stored.firstRow()), number);
    }

    public Mention mention() {
        return sentence.mentions().get(index);
    }

    public boolean scored() {
        return number >= 0;
    }
}
