package dev.referent.stream.control;

import dev.referent.base.Json;
import dev.referent.model.Run;
import dev.referent.stream.kafka.Topics;
import java.io.IOException;
import java.util.Set;
import java.util.TreeSet;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;

/**
 * What encoders commit beside an offset of the sentences: which requests to encode again they have taken up. So a
 * successor goes on in the middle of one, and the monitor knows when it is done.
 *
 * @param served the number of the latest request that was taken up
 * @param until the records before this offset are being read for the second time
 * @param wanted the partitions of the embeddings that need those, of {@code partitions} in all
 */
public record ReplayBookmark(int formatVersion, long served, long until, Set<Integer> wanted, int partitions) {
    private static final int FORMAT_VERSION = 1;

    /** For a reader that has nothing to read again. */
    public static ReplayBookmark serving(long request) {
        return new ReplayBookmark(FORMAT_VERSION, request, 0, Set.of(), 1);
    }

    /** An offset that Kafka's own tools have set comes without a bookmark. */
    public static ReplayBookmark of(OffsetAndMetadata commit) {
        try {
            ReplayBookmark read = Json.MAPPER.readValue(commit.metadata(), ReplayBookmark.class);
            return read.formatVersion() >= FORMAT_VERSION ? read : serving(0);
        } catch (IOException e) {
            return serving(0);
        }
    }

    public OffsetAndMetadata at(long position) {
        return new OffsetAndMetadata(position, Json.text(position < until ? this : serving(served)));
    }

    /** Takes up the newer requests, for a reader at that position who now goes back to the start. */
    public ReplayBookmark takingUp(ControlRequests orders, long position) {
        Set<Integer> all = new TreeSet<>(position < until ? wanted : Set.of());
        int count = partitions;
        for (var replay : orders.replays().entrySet()) {
            if (replay.getValue().number() > served) {
                all.add(replay.getKey());
                count = replay.getValue().partitions();
            }
        }
        return new ReplayBookmark(FORMAT_VERSION, orders.lastReplay(), Math.max(position, until), all, count);
    }

    public boolean wantsAgain(String corpus, Run run) {
        return wanted.contains(Topics.embeddingsPartition(corpus, run, partitions));
    }
}
