package dev.referent.app;

import dev.referent.corpus.Entry;
import dev.referent.corpus.Place;
import dev.referent.corpus.Sentence;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Passes on a reader's sentences and the messages of its refusals, and counts both. */
final class EntryCounter implements Consumer<Entry> {
    private final BiConsumer<Place, Sentence> sentences;
    private final Consumer<String> refusals;
    private RecordCounts counts = RecordCounts.NONE;

    EntryCounter(BiConsumer<Place, Sentence> sentences, Consumer<String> refusals) {
        this.sentences = sentences;
        this.refusals = refusals;
    }

    @Override
    public void accept(Entry entry) {
        entry.sentence().ifPresent(sentence -> {
            counts = counts.plus(1, 0);
            sentences.accept(entry.place(), sentence);
        });
        entry.refusal().ifPresent(refusal -> {
            counts = counts.plus(0, 1);
            refusals.accept(refusal.message());
        });
    }

    RecordCounts counts() {
        return counts;
    }
}
