package dev.referent.scoring.query;

import dev.referent.corpus.Mention;
import dev.referent.store.CorpusStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The name and type that each row's mention gives. A row never changes, so each is read once. Not thread-safe. */
final class RowNotes {
    record Note(@Nullable String name, @Nullable String type) {}

    private final CorpusStore store;
    private final List<Note> notes = new ArrayList<>();
    private final Map<Note, Note> distinct = new HashMap<>();

    RowNotes(CorpusStore store) {
        this.store = store;
    }

    Note at(long row) {
        while (notes.size() <= row) {
            for (Mention mention :
                    store.atRow(notes.size()).orElseThrow().sentence().mentions()) {
                notes.add(distinct.computeIfAbsent(new Note(mention.name(), mention.type()), note -> note));
            }
        }
        return notes.get(Math.toIntExact(row));
    }
}
