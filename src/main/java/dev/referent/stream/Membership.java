package dev.referent.stream;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/**
 * The partitions of a group's member that decides for itself where it goes on. A new partition is paused until a step
 * has placed it: Vert.x's own handlers run too late for that, and Kafka's listener is no place to wait for a disk or a
 * broker. A poll and a step never overlap, so no lock is needed.
 */
public final class Membership implements ConsumerRebalanceListener {
    /** For any call to the broker during a step. The next step tries again. */
    public static final Duration PATIENCE = Duration.ofSeconds(5);

    private final Consumer<String, byte[]> consumer;
    private final Set<TopicPartition> unplaced = new HashSet<>();
    private final Set<TopicPartition> placed = new HashSet<>();
    private Map<TopicPartition, OffsetAndMetadata> committed = Map.of();
    private boolean stable;

    private Membership(Consumer<String, byte[]> consumer) {
        this.consumer = consumer;
    }

    /** The consumer must have {@code auto.offset.reset=none}, or Kafka would skip a gap in silence. */
    public static Membership join(Consumer<String, byte[]> consumer, String topic) {
        Membership membership = new Membership(consumer);
        consumer.subscribe(List.of(topic), membership);
        return membership;
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        unplace(partitions);
        stable = true;
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        unplaced.removeAll(partitions);
        placed.removeAll(partitions);
        stable = false;
    }

    /** Has them placed again, as after their offsets left Kafka. */
    void unplace(Collection<TopicPartition> partitions) {
        consumer.pause(partitions);
        partitions.forEach(partition -> consumer.seek(partition, 0)); // a poll insists on some offset
        placed.removeAll(partitions);
        unplaced.addAll(partitions);
    }

    public Set<TopicPartition> unplaced() {
        return Set.copyOf(unplaced);
    }

    public Set<TopicPartition> placed() {
        return Set.copyOf(placed);
    }

    /** False during a rebalance, when it is not yet known which partitions come back. */
    public boolean isStable() {
        return stable;
    }

    public void place(TopicPartition partition, long offset) {
        consumer.seek(partition, offset);
        unplaced.remove(partition);
        placed.add(partition);
        committed = Map.of();
    }

    /** Commits where each placed partition stands, unless that is what was last committed. Blocks. */
    public void commit(Function<TopicPartition, OffsetAndMetadata> place) {
        Map<TopicPartition, OffsetAndMetadata> reached = new HashMap<>();
        placed.forEach(partition -> reached.put(partition, place.apply(partition)));
        if (!reached.isEmpty() && !reached.equals(committed)) {
            consumer.commitSync(reached, PATIENCE);
            committed = reached;
        }
    }

    /** Lets the placed partitions be read, or holds them back without leaving the group. */
    public void read(boolean flowing) {
        if (flowing) {
            consumer.resume(placed);
        } else {
            consumer.pause(placed);
        }
    }
}
