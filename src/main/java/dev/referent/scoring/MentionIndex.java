package dev.referent.scoring;

import dev.referent.base.Texts;
import dev.referent.metrics.Labels;
import dev.referent.store.CorpusStore;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Leads from a run's numbered mentions back to their records. Valid while the run's store is open. */
public final class MentionIndex {
    private final CorpusStore store;
    private final Labels labels;
    private final Map<Long, Integer> numbersByRow = new HashMap<>();
    private final Map<String, String> names = new HashMap<>();
    private final List<String> keys;
    private int withoutDocument;

    public MentionIndex(ScoredCorpus scored) {
        store = scored.store();
        labels = scored.layers().isEmpty()
                ? new Labels(List.of())
                : scored.layers().get(0).labels();
        String[] found = new String[labels.size()];
        for (int i = 0; i < found.length; i++) {
            numbersByRow.put(labels.mention(i).row(), i);
            Occurrence occurrence = occurrence(i);
            found[i] = occurrence.key();
            withoutDocument += occurrence.sentence().document() == null ? 1 : 0;
            String name = occurrence.mention().name();
            if (name != null) {
                names.merge(labels.mention(i).entity(), name, BinaryOperator.minBy(Texts.BY_CODE_POINT));
            }
        }
        keys = List.of(found);
    }

    /** Empty where there are no scores. */
    public Labels labels() {
        return labels;
    }

    /** The scored mention of that number. */
    public Occurrence occurrence(int number) {
        return Occurrence.of(store, labels, number);
    }

    /** Every mention, scored or not, in the file's order. They are read from disk. */
    public Stream<Occurrence> occurrences() {
        return store.sentences()
                .flatMap(stored -> IntStream.range(
                                0, stored.sentence().mentions().size())
                        .mapToObj(m -> new Occurrence(
                                stored.sentence(), m, numbersByRow.getOrDefault(stored.firstRow() + m, -1))));
    }

    /** Each scored mention's {@link Occurrence#key}. */
    public List<String> keys() {
        return keys;
    }

    public boolean scoresTheSameAs(MentionIndex other) {
        return new HashSet<>(keys).equals(new HashSet<>(other.keys));
    }

    /** What the records call a scored entity: of several names, the first by code point. */
    public @Nullable String name(String entity) {
        return names.get(entity);
    }

    /** How many scored mentions lie in a record that names no document. */
    public int withoutDocument() {
        return withoutDocument;
    }
}
