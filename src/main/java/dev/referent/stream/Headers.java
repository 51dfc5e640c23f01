package dev.referent.stream;

import dev.referent.corpus.Texts;
import java.nio.charset.StandardCharsets;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** The names of Kafka headers. Every value is UTF-8 text. */
public final class Headers {
    /** On a sentence: its corpus, whatever the record says. */
    public static final String CORPUS = "corpus";

    public static final String FILE = "file";
    public static final String LINE = "line";

    /** On a stub or a dead letter that holds only the start of a record: the bytes of the whole. */
    public static final String OVERSIZE = "oversize";

    /** On a dead letter, where the record lies. On a report, the partition of the embeddings behind it. */
    public static final String PARTITION = "partition";

    public static final String TOPIC = "topic";
    public static final String OFFSET = "offset";
    public static final String REASON = "reason";

    private static final int MAX_LENGTH = 1000;

    private Headers() {}

    public static void put(ProducerRecord<?, ?> message, String name, @Nullable Object value) {
        if (value != null) {
            message.headers().add(name, value.toString().getBytes(StandardCharsets.UTF_8));
        }
    }

    public static @Nullable String text(ConsumerRecord<?, ?> message, String name) {
        Header header = message.headers().lastHeader(name);
        return header == null || header.value() == null
                ? null
                : Texts.shorten(new String(header.value(), StandardCharsets.UTF_8), MAX_LENGTH);
    }

    /** Null also where the value is no count. */
    public static @Nullable Long number(ConsumerRecord<?, ?> message, String name) {
        String text = text(message, name);
        return text != null && text.matches("[0-9]{1,18}") ? Long.valueOf(text) : null;
    }
}
