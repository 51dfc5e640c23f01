package dev.referent.stream.control;

import dev.referent.store.Version;
import java.util.Map;

/**
 * The deletion of a corpus: all its records before these offsets of the sentences are gone.
 *
 * @param number the offset after its message on the control topic
 */
public record CorpusDeletion(long number, Map<Integer, Long> ends) {
    public static final CorpusDeletion NONE = new CorpusDeletion(0, Map.of());

    public boolean spares(Version version) {
        return version.offset() >= ends.getOrDefault(version.partition(), 0L);
    }
}
