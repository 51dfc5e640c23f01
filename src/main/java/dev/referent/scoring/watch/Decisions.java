package dev.referent.scoring.watch;

import dev.referent.base.Hashes;
import dev.referent.base.Json;
import dev.referent.corpus.Mention;
import dev.referent.corpus.Sentence;
import dev.referent.stream.control.ControlWriter;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What the user has decided about one corpus, under every run: the freeze and the dismissed suspects. Thread-safe. */
public final class Decisions {
    private final Set<String> dismissed = ConcurrentHashMap.newKeySet();
    private volatile @Nullable Long frozenAt;

    /** A hash, so that it says nothing of a deleted record. A mention that is given another label is suspected again. */
    public static String dismissal(String id, Mention mention) {
        return Hashes.hex(Json.bytes(Arrays.asList(id, mention.start(), mention.end(), mention.entity())), 32);
    }

    /** The records that Kafka had appended by then are the reference. Null where the corpus is not frozen. */
    public @Nullable Long frozenAt() {
        return frozenAt;
    }

    /** In this process alone; {@link ControlWriter} tells them all. */
    public void freezeAt(@Nullable Long time) {
        frozenAt = time;
    }

    public boolean isDismissed(Sentence sentence, Mention mention) {
        return !dismissed.isEmpty() && dismissed.contains(dismissal(sentence.id(), mention));
    }

    public void dismiss(String dismissal) {
        dismissed.add(dismissal);
    }

    public void clear() {
        frozenAt = null;
        dismissed.clear();
    }
}
