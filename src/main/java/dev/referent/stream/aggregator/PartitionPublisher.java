package dev.referent.stream.aggregator;

import dev.referent.scoring.Report;
import dev.referent.stream.MetricsMessages;
import dev.referent.stream.MetricsMessages.Position;
import dev.referent.stream.ProcessContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** What an aggregator has published of one shard, since the rebalance that gave it the partition. */
final class PartitionPublisher {
    private static final long LOSS_SHOWN_MILLIS = TimeUnit.DAYS.toMillis(7);

    /** A compaction starts the count of changes again, in a new folder. */
    private record Revision(String folder, long changes) {}

    private final ProcessContext host;
    private final int partition;
    private final Shard shard;
    private final long noticed;
    private final MetricsMessages messages;
    private final long claim;
    private final Map<String, Revision> published = new HashMap<>();
    private @Nullable Position lastPosition;

    /**
     * Claims the partition, and so tells readers that its reports may go back to an earlier state. Blocks.
     *
     * @param noticed the assignments of the blocks before this offset were sent in an earlier tenure
     */
    PartitionPublisher(ProcessContext host, int partition, Shard shard, long noticed) {
        this.host = host;
        this.partition = partition;
        this.shard = shard;
        this.noticed = noticed;
        messages = new MetricsMessages(host.cluster().topics());
        claim = host.controller().appender().append(messages.position(position(null, 0, Optional.empty())));
        shard.entries().keySet().forEach(key -> published.put(key, new Revision("", 0)));
    }

    Shard shard() {
        return shard;
    }

    boolean hasNoticed(long offset) {
        return offset < noticed;
    }

    /** For the group's commit, which serves only that and the tools that show lag. */
    long noticedUntil() {
        return Math.max(noticed, shard.position());
    }

    /** The reports that have changed or gone since the last call. */
    List<ProducerRecord<String, byte[]>> reports(long obeyed) {
        Position from = position(claim, obeyed, Optional.empty());
        Map<String, Shard.Entry> entries = new HashMap<>(shard.entries());
        entries.values().removeIf(entry -> entry.scorer().isBlank());
        List<ProducerRecord<String, byte[]>> changed = new ArrayList<>();
        for (String key : List.copyOf(published.keySet())) {
            if (!entries.containsKey(key)) {
                published.remove(key);
                changed.add(messages.report(key, null, from));
            }
        }
        entries.forEach((key, entry) -> {
            Revision now = new Revision(entry.folder(), entry.corpus().changes());
            if (!now.equals(published.put(key, now))) {
                changed.add(messages.report(key, entry.corpus().report(), from));
            }
        });
        return changed;
    }

    /** The position, if it has changed since the last call. Kafka must have the reports first. */
    Optional<ProducerRecord<String, byte[]>> position(long obeyed, Optional<String> problem) {
        Position now = position(claim, obeyed, problem);
        boolean same = now.equals(lastPosition);
        lastPosition = now;
        return same ? Optional.empty() : Optional.of(messages.position(now));
    }

    private Position position(@Nullable Long claimed, long obeyed, Optional<String> problem) {
        Optional<String> loss = Optional.ofNullable(shard.loss())
                .filter(lost -> System.currentTimeMillis() - lost.time() < LOSS_SHOWN_MILLIS)
                .map(ShardState.Loss::text);
        return new Position(
                Report.FORMAT_VERSION,
                partition,
                shard.position(),
                claimed,
                host.address().get().orElse(null),
                obeyed,
                Stream.concat(problem.stream(), loss.stream()).toList());
    }
}
