package dev.referent.stream;

import com.fasterxml.jackson.databind.JsonNode;
import dev.referent.base.Json;
import dev.referent.base.UserException;
import dev.referent.export.StudySummary;
import dev.referent.stream.kafka.Appender;
import dev.referent.stream.kafka.Cluster;
import java.io.Closeable;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TimeoutException;
import org.slf4j.LoggerFactory;

/**
 * The studies on {@code referent.studies}. Each question first reads to the topic's end, so it sees whatever any process
 * has published. Only summaries stay in memory. Thread-safe, and every call blocks.
 */
public final class PublishedStudies implements Closeable {
    /** Before compression. The broker's limit of 1 MB applies after it. */
    public static final int MOST_BYTES = 8 * 1024 * 1024;

    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final Duration POLL = Duration.ofMillis(250);

    private record Stored(StudySummary summary, long offset) {}

    private final Cluster cluster;
    private final TopicPartition partition;
    private final Appender appender;
    private final Consumer<String, byte[]> consumer;
    private final Map<String, Stored> index = new HashMap<>();
    private long indexed;

    public PublishedStudies(Cluster cluster) {
        this.cluster = cluster;
        partition = new TopicPartition(cluster.topics().studies(), 0);
        appender = new Appender(
                cluster, Map.of("compression.type", "gzip", "max.request.size", String.valueOf(2 * MOST_BYTES)));
        // A fetch that waits at the topic's end would hold up the next seek.
        consumer = cluster.consumer(Map.of("fetch.max.wait.ms", "10"));
        consumer.assign(List.of(partition));
    }

    /** Returns once Kafka has the study; false if it is too large for the topic. */
    public boolean publish(StudySummary summary, JsonNode study) {
        try {
            appender.append(
                    new ProducerRecord<>(partition.topic(), partition.partition(), summary.id(), Json.bytes(study)));
            return true;
        } catch (UserException e) {
            if (e.getCause() instanceof RecordTooLargeException) {
                return false;
            }
            throw e;
        }
    }

    /** The last published first. */
    public synchronized List<StudySummary> list() {
        catchUp();
        return index.values().stream()
                .sorted(Comparator.comparingLong(Stored::offset).reversed())
                .map(Stored::summary)
                .toList();
    }

    /** The study's JSON. */
    public synchronized Optional<byte[]> find(String id) {
        catchUp();
        return Optional.ofNullable(index.get(id))
                .flatMap(stored -> readUntil(stored.offset(), message -> id.equals(message.key())))
                .map(ConsumerRecord::value);
    }

    private void catchUp() {
        readUntil(indexed, message -> {
            note(message);
            indexed = message.offset() + 1;
            return false;
        });
    }

    private void note(ConsumerRecord<String, byte[]> message) {
        index.remove(message.key());
        if (message.value() == null) {
            return;
        }
        try {
            StudySummary summary = StudySummary.of(Json.read(message.value(), JsonNode.class));
            if (!summary.id().equals(message.key())) {
                throw new IllegalArgumentException("Its key must be " + summary.id() + ".");
            }
            index.put(summary.id(), new Stored(summary, message.offset()));
        } catch (IllegalArgumentException | UncheckedIOException e) {
            LoggerFactory.getLogger(PublishedStudies.class)
                    .warn("Skipped offset {} of {}: {}", message.offset(), partition.topic(), e.getMessage());
        }
    }

    /** The first wanted message from that offset to the topic's present end. */
    private Optional<ConsumerRecord<String, byte[]>> readUntil(
            long from, Predicate<ConsumerRecord<String, byte[]>> wanted) {
        try {
            long end = consumer.endOffsets(List.of(partition), PATIENCE).getOrDefault(partition, 0L);
            consumer.seek(partition, from);
            long lastHeard = System.nanoTime();
            while (consumer.position(partition, PATIENCE) < end) {
                for (ConsumerRecord<String, byte[]> message : consumer.poll(POLL)) {
                    if (wanted.test(message)) {
                        return Optional.of(message);
                    }
                    lastHeard = System.nanoTime();
                }
                if (System.nanoTime() - lastHeard > PATIENCE.toNanos()) {
                    throw new TimeoutException("no record came");
                }
            }
            return Optional.empty();
        } catch (KafkaException e) {
            throw cluster.explain(e);
        }
    }

    @Override
    public void close() {
        appender.close();
        consumer.wakeup(); // a question in progress lets go of the lock
        synchronized (this) {
            consumer.close();
        }
    }
}
