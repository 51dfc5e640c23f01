package dev.referent.corpus.read;

import com.fasterxml.jackson.databind.JsonNode;
import dev.referent.corpus.BadRecordException;
import dev.referent.corpus.Draft;
import dev.referent.corpus.Fields;
import dev.referent.corpus.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** ELEVANT's benchmarks, and its simple layout with {@code entity_reference}. Its predictions are not labels. */
final class Elevant {
    /** Numbers and dates have these for an entity, and older files number their unknown entities anew in each text. */
    private static final Pattern NO_ENTITY = Pattern.compile("QUANTITY|DATETIME|Unknown[0-9]*");

    private Elevant() {}

    static boolean recognise(Fields record) {
        return record.has("evaluation_span") || JsonSpans.holds(record, "labels", "span", "entity_reference");
    }

    static Draft read(Fields record) throws BadRecordException {
        String text = record.text("text");
        record.required("labels");
        List<Span> spans = new ArrayList<>();
        for (JsonNode node : record.array("labels")) {
            Fields label = JsonSpans.fields(node, spans.size());
            Span at = JsonSpans.span(label.has("span") ? JsonSpans.fields(label.get("span"), spans.size()) : label);
            String entity = label.keyword(label.oneOf("entity_id", "entity_reference"));
            boolean known = entity != null && !NO_ENTITY.matcher(entity).matches();
            spans.add(new Span(
                    at.start(),
                    at.end(),
                    known ? entity : null,
                    label.keyword("type"),
                    known ? label.label("name") : null,
                    null));
        }
        return JsonSpans.draft(record, text, spans);
    }
}
