package dev.referent.stream.kafka;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;

/** Asks the cluster how far topics and groups have come. Every answer is a map from partition to offset. */
public final class Offsets {
    private Offsets() {}

    public static KafkaFuture<TopicDescription> describe(Cluster cluster, String topic) {
        return cluster.admin()
                .describeTopics(List.of(topic))
                .allTopicNames()
                .thenApply(topics -> Objects.requireNonNull(topics.get(topic)));
    }

    /** The offsets after the last records that a consumer may read. */
    public static CompletionStage<Map<Integer, Long>> ends(Cluster cluster, String topic) {
        return describe(cluster, topic)
                .toCompletionStage()
                .thenCompose(description ->
                        list(cluster, description, OffsetSpec.latest()).toCompletionStage());
    }

    public static KafkaFuture<Map<Integer, Long>> list(Cluster cluster, TopicDescription topic, OffsetSpec which) {
        Map<TopicPartition, OffsetSpec> request = new HashMap<>();
        topic.partitions().forEach(p -> request.put(new TopicPartition(topic.name(), p.partition()), which));
        return cluster.admin()
                .listOffsets(request, new ListOffsetsOptions(IsolationLevel.READ_COMMITTED))
                .all()
                .thenApply(found -> found.entrySet().stream()
                        .collect(Collectors.toMap(
                                e -> e.getKey().partition(), e -> e.getValue().offset())));
    }

    /** How far a run's encoders have committed the input. */
    public static CompletionStage<Map<Integer, Long>> encoded(Cluster cluster, String runId) {
        return cluster.admin()
                .listConsumerGroupOffsets(Topics.ENCODER_GROUP + runId)
                .partitionsToOffsetAndMetadata()
                .toCompletionStage()
                .thenApply(found -> found.entrySet().stream()
                        .filter(e -> e.getValue() != null && e.getKey().topic().equals(Topics.SENTENCES))
                        .collect(Collectors.toMap(
                                e -> e.getKey().partition(), e -> e.getValue().offset())));
    }

    /** The offsets between {@code reached} and {@code ends}, over all partitions. */
    public static long lag(Map<Integer, Long> reached, Map<Integer, Long> ends) {
        return ends.entrySet().stream()
                .mapToLong(end -> Math.max(0, end.getValue() - reached.getOrDefault(end.getKey(), 0L)))
                .sum();
    }
}
