package dev.referent.stream;

import dev.referent.corpus.Json;
import dev.referent.report.Report;
import dev.referent.stream.kafka.Topics;
import org.apache.kafka.clients.producer.ProducerRecord;

/** The two kinds of message on {@code referent.metrics}, told apart by the start of their keys. */
public final class MetricsMessages {
    public static final String REPORT = "report/";
    public static final String POSITION = "position/";

    /** Every report before this message covers that partition of the embeddings up to that offset. */
    public record Position(int formatVersion, int partition, long offset) {}

    private MetricsMessages() {}

    public static ProducerRecord<String, byte[]> report(Report report, int embeddingsPartition) {
        ProducerRecord<String, byte[]> message = message(REPORT + Block.key(report.corpus(), report.run()), report);
        Headers.put(message, Headers.PARTITION, embeddingsPartition);
        return message;
    }

    public static ProducerRecord<String, byte[]> position(int partition, long offset) {
        return message(POSITION + partition, new Position(Report.FORMAT_VERSION, partition, offset));
    }

    private static ProducerRecord<String, byte[]> message(String key, Object value) {
        return new ProducerRecord<>(Topics.METRICS, 0, key, Json.bytes(value));
    }
}
