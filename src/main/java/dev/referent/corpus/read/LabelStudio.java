package dev.referent.corpus.read;

import com.fasterxml.jackson.databind.JsonNode;
import dev.referent.base.Texts;
import dev.referent.corpus.BadRecordException;
import dev.referent.corpus.Draft;
import dev.referent.corpus.Fields;
import dev.referent.corpus.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Label Studio's exports: the full JSON, with {@code data} and {@code annotations}, and JSON-MIN. */
final class LabelStudio {
    private LabelStudio() {}

    static boolean recognise(Fields record) {
        return isFull(record)
                || record.has("annotation_id")
                || !minimalSpans(record).isEmpty();
    }

    /** Null for a task that no one has labelled. */
    static @Nullable Draft read(Fields record, LabelKind labels, Notes notes) throws BadRecordException {
        if (!isFull(record)) {
            List<Span> spans = new ArrayList<>();
            for (JsonNode array : minimalSpans(record)) {
                spans.addAll(JsonSpans.all(array, labels));
            }
            return JsonSpans.draft(record, record.text("text"), unescaped(spans, record.text("text")));
        }
        JsonNode annotation = chosen(record.array(record.oneOf("annotations", "completions")), notes);
        if (annotation == null) {
            notes.count("Skipped a task that has no annotation, or only cancelled ones");
            return null;
        }
        // A region's label, and what was typed or chosen for it, are results with one id.
        Map<String, Span> regions = new LinkedHashMap<>();
        Set<String> targets = new LinkedHashSet<>();
        String topic = null;
        for (JsonNode result : new Fields(annotation, "the annotation").array("result")) {
            Fields value = new Fields(result.path("value"), "mention number " + (regions.size() + 1));
            if (value.has("start") || value.has("end") || value.has("labels")) {
                String id = result.hasNonNull("id") ? result.path("id").asText() : "#" + regions.size();
                Span span = region(value);
                Span earlier = regions.get(id + " " + span.start() + " " + span.end());
                regions.put(id + " " + span.start() + " " + span.end(), earlier == null ? span : merged(earlier, span));
                targets.add(result.path("to_name").asText("text"));
            } else if (value.get("choices").size() == 1) {
                topic = JsonSpans.single(value, "choices");
            }
        }
        Fields data = new Fields(record.get("data"), "the task's data");
        String text = data.text(textField(data, targets));
        Draft own = JsonSpans.draft(
                data,
                text,
                unescaped(regions.values().stream().map(labels::apply).toList(), text));
        Draft draft = own.document() != null ? own : own.in(record.keyword("id"), 0);
        return topic == null ? draft : draft.withTopic(topic);
    }

    private static boolean isFull(Fields record) {
        return record.get("data").isObject();
    }

    /** JSON-MIN keeps the spans under the name of the user's labelling control. */
    private static List<JsonNode> minimalSpans(Fields record) {
        List<JsonNode> arrays = new ArrayList<>();
        for (JsonNode value : record.object()) {
            if (value.path(0).has("start") && value.path(0).has("labels")) {
                arrays.add(value);
            }
        }
        return arrays;
    }

    private static @Nullable JsonNode chosen(JsonNode annotations, Notes notes) {
        JsonNode chosen = null;
        int live = 0;
        for (JsonNode annotation : annotations) {
            if (!annotation.path("was_cancelled").asBoolean()) {
                live++;
                chosen = chosen != null && chosen.path("ground_truth").asBoolean() ? chosen : annotation;
            }
        }
        if (live > 1) {
            notes.count("Of a task's several annotations, took the ground truth or else the last");
        }
        return chosen;
    }

    private static Span region(Fields value) throws BadRecordException {
        boolean typed = value.get("text").isArray();
        String entity = JsonSpans.single(value, typed ? "text" : "choices");
        JsonNode path = value.get("taxonomy").path(0);
        return new Span(
                value.integer("start"),
                value.integer("end"),
                entity != null ? entity : JsonSpans.element(path.path(path.size() - 1), "taxonomy", value.owner()),
                JsonSpans.single(value, "labels"),
                null,
                typed ? null : value.optional("text"));
    }

    private static Span merged(Span a, Span b) throws BadRecordException {
        if (a.entity() != null && b.entity() != null && !a.entity().equals(b.entity())) {
            throw new BadRecordException(
                    "mention " + a.start() + "-" + a.end() + " has both " + Texts.quoted(a.entity()) + " and "
                            + Texts.quoted(b.entity()) + ", and referent cannot tell which is its entity");
        }
        return new Span(
                a.start(),
                a.end(),
                a.entity() != null ? a.entity() : b.entity(),
                a.type() != null ? a.type() : b.type(),
                null,
                a.surface() != null ? a.surface() : b.surface());
    }

    private static String textField(Fields data, Set<String> targets) throws BadRecordException {
        if (targets.size() > 1) {
            throw new BadRecordException("the task labels several texts, " + targets + ". Export one text a task.");
        }
        String named = data.oneOf(targets.stream().findFirst().orElse("text"), "text");
        List<String> strings = data.object().properties().stream()
                .filter(field -> field.getValue().isTextual())
                .map(Map.Entry::getKey)
                .toList();
        return data.has(named) || strings.size() != 1 ? named : strings.get(0);
    }

    /** A region's text may have a backslash and an "n" for a line break. */
    private static List<Span> unescaped(List<Span> spans, String text) {
        return spans.stream()
                .map(span -> span.surface() == null || !span.surface().contains("\\n") || text.contains(span.surface())
                        ? span
                        : new Span(
                                span.start(),
                                span.end(),
                                span.entity(),
                                span.type(),
                                span.name(),
                                span.surface().replace("\\n", "\n")))
                .toList();
    }
}
