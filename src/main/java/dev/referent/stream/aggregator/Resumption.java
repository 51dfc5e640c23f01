package dev.referent.stream.aggregator;

import dev.referent.corpus.Progress;
import dev.referent.corpus.UserException;
import dev.referent.stream.kafka.Cluster;
import dev.referent.stream.kafka.Offsets;
import dev.referent.stream.kafka.Topics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupNotEmptyException;

/** Finds where an aggregator goes on. If embeddings expired before it read them, it has the sentences encoded again. */
final class Resumption {
    /** A killed encoder stays in its group for the session timeout. */
    private static final long GROUP_WAIT_MILLIS = 15_000;

    private Resumption() {}

    /** Restores the aggregates, and returns the next offset of every partition of the embeddings. Blocks. */
    static Map<TopicPartition, Long> resume(Cluster cluster, Aggregates aggregates, Progress progress)
            throws InterruptedException {
        TopicDescription topic = cluster.await(Offsets.describe(cluster, Topics.EMBEDDINGS));
        aggregates.restore(topic.topicId().toString());
        Map<Integer, Long> starts = cluster.await(Offsets.list(cluster, topic, OffsetSpec.earliest()));
        Map<Integer, Long> ends = cluster.await(Offsets.list(cluster, topic, OffsetSpec.latest()));
        Map<Integer, Long> next = new HashMap<>();
        boolean gap = false;
        for (Map.Entry<Integer, Long> start : starts.entrySet()) {
            long saved = aggregates.position(start.getKey());
            boolean held = saved >= start.getValue() && saved <= ends.getOrDefault(start.getKey(), 0L);
            next.put(start.getKey(), held ? saved : start.getValue());
            gap |= !held;
        }
        if (gap) {
            rewindEncoders(cluster);
            progress.note("Some embeddings left Kafka before they were stored. Every sentence will be encoded again.");
        }
        Map<TopicPartition, Long> positions = new HashMap<>();
        next.forEach((partition, offset) -> {
            aggregates.moveTo(partition, offset);
            positions.put(new TopicPartition(Topics.EMBEDDINGS, partition), offset);
        });
        return positions;
    }

    private static void rewindEncoders(Cluster cluster) throws InterruptedException {
        long deadline = System.currentTimeMillis() + GROUP_WAIT_MILLIS;
        while (true) {
            List<String> groups = cluster.await(cluster.admin().listGroups().all()).stream()
                    .map(GroupListing::groupId)
                    .filter(group -> group.startsWith(Topics.ENCODER_GROUP))
                    .toList();
            try {
                cluster.await(cluster.admin().deleteConsumerGroups(groups).all());
                return;
            } catch (UserException e) {
                if (!(e.getCause() instanceof GroupNotEmptyException)) {
                    throw e;
                }
                if (System.currentTimeMillis() > deadline) {
                    throw new UserException(
                            "Some embeddings left Kafka before they were stored, so the sentences must be encoded"
                                    + " again. Stop the encoders, start the aggregator, and then start the encoders.",
                            e);
                }
                Thread.sleep(500);
            }
        }
    }
}
