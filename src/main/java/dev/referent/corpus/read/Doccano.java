package dev.referent.corpus.read;

import com.fasterxml.jackson.databind.JsonNode;
import dev.referent.corpus.BadRecordException;
import dev.referent.corpus.Draft;
import dev.referent.corpus.Fields;
import dev.referent.corpus.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** doccano's exports, which have kept their spans under four names: as triples, or with {@code start_offset}. */
final class Doccano {
    private static final List<String> SPANS = List.of("entities", "label", "labels", "annotations");

    private Doccano() {}

    static boolean recognise(Fields record) {
        return SPANS.stream().anyMatch(field -> record.get(field).isArray());
    }

    static Draft read(Fields record, LabelKind labels) throws BadRecordException {
        String text = record.text(record.oneOf("text", "data"));
        if (!recognise(record)) {
            throw new BadRecordException("the record has no array \"label\" or \"entities\"");
        }
        List<Span> spans = new ArrayList<>();
        String topic = null;
        for (String field : Stream.concat(SPANS.stream(), Stream.of("cats")).toList()) {
            JsonNode values = record.get(field);
            if (values.path(0).isTextual()) { // the classes of the whole text
                topic = values.size() == 1 ? JsonSpans.single(record, field) : topic;
            } else if (values.isArray() && spans.isEmpty()) {
                spans = JsonSpans.all(values, labels);
            }
        }
        Draft draft = JsonSpans.draft(record, text, spans);
        return topic == null ? draft : draft.withTopic(topic);
    }
}
