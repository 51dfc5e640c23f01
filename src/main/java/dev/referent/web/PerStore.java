package dev.referent.web;

import dev.referent.store.CorpusStore;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Something kept for each open store. A store that was compacted, moved or deleted lets go of its own. Thread-safe. */
final class PerStore<T> {
    private final Map<CorpusStore, T> kept = new ConcurrentHashMap<>();
    private final Function<CorpusStore, T> maker;

    PerStore(Function<CorpusStore, T> maker) {
        this.maker = maker;
    }

    T of(CorpusStore store) {
        kept.keySet().removeIf(CorpusStore::isClosed);
        return kept.computeIfAbsent(store, maker);
    }
}
