package dev.referent.corpus.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.referent.corpus.BadRecordException;
import dev.referent.corpus.Draft;
import dev.referent.corpus.Fields;
import dev.referent.corpus.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the JSON formats have in common: the ways of writing a span, and the fields beside the text. */
final class JsonSpans {
    private JsonSpans() {}

    /** Their id names the document. As a sentence's id it would collide, since every export counts from 1. */
    static Draft draft(Fields record, String text, List<Span> spans) throws BadRecordException {
        String document = scalar(record, record.oneOf("document", "doc_id", "document_id", "id"));
        return new Draft(null, null, text, spans, scalar(record, "topic"), document, scalar(record, "time"), 0);
    }

    static List<Span> all(JsonNode array, LabelKind labels) throws BadRecordException {
        List<Span> spans = new ArrayList<>();
        for (JsonNode node : array) {
            spans.add(labels.apply(span(fields(node, spans.size()))));
        }
        return spans;
    }

    /** An object as it is, or {@code [start, end, label, entity]} under those names. */
    static Fields fields(JsonNode node, int index) throws BadRecordException {
        String owner = "mention number " + (index + 1);
        if (node.isObject()) {
            return new Fields(node, owner);
        }
        if (!node.isArray()) {
            throw new BadRecordException(owner + " must be an object with \"start\" and \"end\", or an array of them");
        }
        ObjectNode named = JsonNodeFactory.instance.objectNode();
        List<String> names = List.of("start", "end", "label", "entity");
        for (int i = 0; i < Math.min(node.size(), names.size()); i++) {
            named.set(names.get(i), node.get(i));
        }
        return new Fields(named, owner);
    }

    /** Its label is left as its type. */
    static Span span(Fields span) throws BadRecordException {
        return new Span(
                span.integer(span.oneOf("start", "start_offset", "start_char")),
                span.integer(span.oneOf("end", "end_offset", "end_char")),
                span.keyword(span.oneOf("entity", "entity_id", "kb_id", "entity_reference")),
                span.has("labels") ? single(span, "labels") : span.keyword(span.oneOf("label", "type")),
                span.label("name"),
                span.optional(span.oneOf("surface", "text")));
    }

    /** The one value of an array, or null if it has none. */
    static @Nullable String single(Fields owner, String field) throws BadRecordException {
        JsonNode values = owner.array(field);
        if (values.size() > 1) {
            throw new BadRecordException("\"" + field + "\" of " + owner.owner() + " has " + values.size()
                    + " values, and referent cannot choose between them");
        }
        return element(values.path(0), field, owner.owner());
    }

    /** An array's element as a keyword. */
    static @Nullable String element(JsonNode value, String field, String owner) throws BadRecordException {
        return new Fields(JsonNodeFactory.instance.objectNode().set(field, value), owner).keyword(field);
    }

    /** Whether the first element of the field is an object that has one of these fields. */
    static boolean holds(Fields record, String field, String... inner) {
        Fields first = new Fields(record.get(field).path(0), "");
        return first.has(first.oneOf(inner));
    }

    /** Another tool may use the name for something else. */
    private static @Nullable String scalar(Fields record, String field) throws BadRecordException {
        return record.get(field).isTextual() || record.get(field).isNumber() ? record.keyword(field) : null;
    }
}
