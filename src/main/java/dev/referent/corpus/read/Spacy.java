package dev.referent.corpus.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.referent.base.Texts;
import dev.referent.corpus.BadRecordException;
import dev.referent.corpus.Draft;
import dev.referent.corpus.Fields;
import dev.referent.corpus.Span;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** spaCy's {@code Doc.to_json()}, and its training pairs {@code [text, {"entities": ..., "links": ...}]}. */
final class Spacy {
    /** JSON has no tuples for keys, so people write them as Python prints them: "(0, 12)". */
    private static final Pattern RANGE = Pattern.compile("\\D*(\\d{1,9})\\D+(\\d{1,9})\\D*");

    private Spacy() {}

    static boolean isPair(JsonNode root) {
        return root.isArray()
                && root.size() == 2
                && root.get(0).isTextual()
                && root.get(1).isObject();
    }

    static JsonNode ofPair(JsonNode pair) {
        ObjectNode doc = pair.get(1).deepCopy();
        JsonNode entities = doc.remove("entities");
        if (entities != null) {
            doc.set("ents", entities);
        }
        return doc.set("text", pair.get(0));
    }

    static boolean recognise(Fields record) {
        return record.has("ents")
                || record.get("spans").isObject()
                || record.get("links").isObject();
    }

    static Draft read(Fields record, LabelKind labels) throws BadRecordException {
        String text = record.text("text");
        List<Span> spans = JsonSpans.all(record.array(record.oneOf("ents", "entities")), LabelKind.TYPES);
        if (spans.isEmpty()) {
            for (JsonNode group : record.get("spans")) {
                spans.addAll(JsonSpans.all(group, LabelKind.TYPES));
            }
        }
        Map<List<Integer>, String> links = links(record);
        Set<List<Integer>> loose = new LinkedHashSet<>(links.keySet());
        spans.replaceAll(span -> {
            List<Integer> range = List.of(span.start(), span.end());
            loose.remove(range);
            return links.containsKey(range) ? span.withEntity(links.get(range)) : labels.apply(span);
        });
        loose.forEach(range -> spans.add(new Span(range.get(0), range.get(1), links.get(range), null, null, null)));
        return JsonSpans.draft(record, text, spans);
    }

    /** Of a span's candidates, the right one has the value 1. */
    private static Map<List<Integer>, String> links(Fields record) throws BadRecordException {
        Map<List<Integer>, String> links = new LinkedHashMap<>();
        for (Map.Entry<String, JsonNode> link : record.get("links").properties()) {
            Matcher range = RANGE.matcher(link.getKey());
            List<String> right = link.getValue().properties().stream()
                    .filter(candidate -> candidate.getValue().asDouble() >= 1)
                    .map(Map.Entry::getKey)
                    .toList();
            if (!range.matches() || !link.getValue().isObject() || right.size() > 1) {
                throw new BadRecordException("the link " + Texts.quoted(link.getKey())
                        + " must be like \"(0, 12)\": {\"Q76\": 1.0}, with one entity at 1");
            }
            String entity = right.isEmpty() ? null : Tags.label(right.get(0));
            if (entity != null) {
                links.put(List.of(Integer.parseInt(range.group(1)), Integer.parseInt(range.group(2))), entity);
            }
        }
        return links;
    }
}
