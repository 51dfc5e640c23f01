package dev.referent.stream;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.referent.corpus.Json;
import dev.referent.corpus.Mention;
import dev.referent.corpus.Sentence;
import dev.referent.model.Run;
import dev.referent.report.Alert;
import dev.referent.report.Assignment;
import dev.referent.stream.kafka.Topics;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** What one corpus and run has for {@code referent.assignments} and {@code referent.alerts}. See docs/watching.md. */
public record Notices(String corpus, Run run, List<Arrival> arrivals, List<Alert> alerts) {
    private static final int FORMAT_VERSION = 1;

    /**
     * A mention as it arrived.
     *
     * @param id the sentence's
     * @param label the entity that the record gives
     * @param watched whether a freeze keeps it from being learned
     * @param assignment null before the first scores, which the note then says
     */
    public record Arrival(
            String id,
            int start,
            int end,
            String form,
            @Nullable String label,
            boolean watched,
            @JsonUnwrapped @Nullable Assignment assignment,
            @Nullable String note) {

        public static Arrival of(Sentence sentence, Mention mention, boolean watched, @Nullable Assignment assignment) {
            return new Arrival(
                    sentence.id(),
                    mention.start(),
                    mention.end(),
                    sentence.form(mention),
                    mention.entity(),
                    watched,
                    assignment,
                    assignment == null ? "There were no scores yet when it arrived." : null);
        }
    }

    private record Source(int formatVersion, String corpus, String model, String run) {}

    private record ArrivalMessage(
            @JsonUnwrapped Source source, @JsonUnwrapped Arrival arrival) {}

    private record AlertMessage(
            @JsonUnwrapped Source source, @JsonUnwrapped Alert alert) {}

    /** Messages about one record, or one alert, share a key and so stay in order. */
    public List<ProducerRecord<String, byte[]>> messages(Topics topics) {
        Source source = new Source(FORMAT_VERSION, corpus, run.model(), run.id());
        return Stream.concat(
                        arrivals.stream()
                                .map(one -> message(topics.assignments(), one.id(), new ArrivalMessage(source, one))),
                        alerts.stream().map(one -> message(topics.alerts(), one.id(), new AlertMessage(source, one))))
                .toList();
    }

    private ProducerRecord<String, byte[]> message(String topic, String id, Object value) {
        return new ProducerRecord<>(topic, Block.key(corpus, run) + "/" + id, Json.bytes(value));
    }
}
