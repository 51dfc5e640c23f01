package dev.referent.stream;

import dev.referent.stream.kafka.Cluster;
import dev.referent.stream.kafka.Offsets;
import io.vertx.kafka.client.consumer.KafkaReadStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;

/** Reads a compacted topic's first partition from its start, and follows it. It has started once it has caught up. */
public final class FollowerVerticle extends ConsumerVerticle {
    private static final Duration POLL = Duration.ofMillis(50);

    private final TopicPartition partition;
    private final Consumer<ConsumerRecord<String, byte[]>> reader;

    public FollowerVerticle(
            Cluster cluster,
            String topic,
            Consumer<ConsumerRecord<String, byte[]>> reader,
            Consumer<Throwable> onFailure) {
        super(cluster, onFailure);
        partition = new TopicPartition(topic, 0);
        this.reader = reader;
    }

    @Override
    protected Loop open() {
        long end = Offsets.written(cluster, Offsets.describe(cluster, partition.topic()))
                .getOrDefault(0, 0L);
        KafkaReadStream<String, byte[]> consumer = newConsumer(Map.of());
        consumer.unwrap().assign(List.of(partition));
        while (end > 0 && consumer.unwrap().position(partition) < end) {
            read(consumer.unwrap().poll(POLL));
        }
        return new Loop(consumer, null, records -> blocking(() -> read(records)).ignoreElement());
    }

    private int read(ConsumerRecords<String, byte[]> records) {
        records.forEach(reader);
        return records.count();
    }
}
