package dev.referent.scoring.review;

import dev.referent.corpus.Sentence;
import dev.referent.store.StoredSentence;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One corpus's corrections that may still be on their way through Kafka and the model. A correction replaces its whole
 * record, so a second one that began from the store would undo the first. Not thread-safe.
 */
public final class SentCorrections {
    private static final int RECORDS = 10_000;

    /**
     * The versions of one record that were sent, in order.
     *
     * @param from the first row of the stored version that they began from
     */
    private record Chain(long from, List<Sentence> sent) {}

    /** The least recently corrected first. */
    private final Map<String, Chain> chains = new LinkedHashMap<>(16, 0.75f, true);

    /** The record as it will stand when those have arrived, unless someone else has replaced it since. */
    public Sentence latest(StoredSentence stored) {
        String id = stored.sentence().id();
        Chain chain = chains.get(id);
        if (chain != null && (chain.from() == stored.firstRow() || chain.sent().contains(stored.sentence()))) {
            return chain.sent().get(chain.sent().size() - 1);
        }
        chains.remove(id);
        return stored.sentence();
    }

    /** Notes what was made of {@link #latest}, once Kafka has it. */
    public void add(StoredSentence stored, Sentence corrected) {
        chains.computeIfAbsent(corrected.id(), unused -> new Chain(stored.firstRow(), new ArrayList<>()))
                .sent()
                .add(corrected);
        if (chains.size() > RECORDS) {
            chains.remove(chains.keySet().iterator().next());
        }
    }
}
