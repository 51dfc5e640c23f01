package dev.referent.corpus.read;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.referent.base.Texts;
import dev.referent.corpus.BadRecordException;
import dev.referent.corpus.Fields;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Where our fields lie in someone else's records.
 *
 * @param sources by our field's name: a JSON Pointer, or a column's name or number
 */
public record FieldMap(Map<String, String> sources) {
    static final FieldMap NONE = new FieldMap(Map.of());
    static final List<String> OF_A_RECORD =
            List.of("text", "mentions", "id", "corpus", "document", "offset", "topic", "time");
    static final List<String> OF_A_MENTION =
            List.of("start", "end", "length", "surface", "entity", "type", "label", "name");

    /** @param pairs such as {@code text=/body} */
    static FieldMap parse(List<String> pairs) {
        Map<String, String> sources = new LinkedHashMap<>();
        for (String pair : pairs) {
            String[] sides = pair.split("=", 2);
            String field = sides[0].strip().toLowerCase(Locale.ROOT);
            if (sides.length < 2
                    || sides[1].isBlank()
                    || !(OF_A_RECORD.contains(field) || OF_A_MENTION.contains(field))) {
                throw new IllegalArgumentException("The map option takes FIELD=SOURCE, such as text=/body, not "
                        + Texts.quoted(pair) + ". The fields are " + OF_A_RECORD + " and, of a mention, " + OF_A_MENTION
                        + ".");
            }
            if (sources.put(field, sides[1].strip()) != null) {
                throw new IllegalArgumentException("The map option names \"" + field + "\" twice.");
            }
        }
        return new FieldMap(sources);
    }

    boolean isEmpty() {
        return sources.isEmpty();
    }

    /** The record under our names. A mention's pointers start at its element, or at the record if there is no list. */
    Fields apply(JsonNode record) throws BadRecordException {
        ObjectNode ours = pick(record, OF_A_RECORD);
        require(ours, "text");
        if (!sources.containsKey("mentions") && !ours.has("mentions")) {
            ours.setAll(pick(record, OF_A_MENTION));
        } else if (ours.path("mentions").isArray()) {
            ArrayNode mentions = ours.arrayNode();
            for (JsonNode mention : ours.path("mentions")) {
                mentions.add(mention.isTextual() ? mention : pick(mention, OF_A_MENTION));
            }
            ours.set("mentions", mentions);
        } else {
            require(ours, "mentions");
        }
        return new Fields(ours, "the record");
    }

    private void require(ObjectNode ours, String field) throws BadRecordException {
        if (!ours.has(field)) {
            throw new BadRecordException(
                    "the record has nothing at " + pointer(field) + ", where --map looks for \"" + field + "\"");
        }
    }

    private ObjectNode pick(JsonNode from, List<String> fields) {
        ObjectNode picked = JsonNodeFactory.instance.objectNode();
        for (String field : fields) {
            JsonPointer pointer = pointer(field);
            // Their "text" is not our "text" too, once it is mapped to something else.
            boolean taken = !sources.containsKey(field)
                    && fields.stream()
                            .anyMatch(other ->
                                    sources.containsKey(other) && pointer(other).equals(pointer));
            if (!taken && !from.at(pointer).isMissingNode()) {
                picked.set(field, from.at(pointer));
            }
        }
        return picked;
    }

    private JsonPointer pointer(String field) {
        String source = sources.getOrDefault(field, field);
        return source.startsWith("/")
                ? JsonPointer.compile(source)
                : JsonPointer.empty().appendProperty(source);
    }
}
