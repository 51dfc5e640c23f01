package dev.referent.corpus;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns the bytes of one record into a valid {@link Sentence}, or says why they are refused. Thread-safe. */
public final class SentenceParser {
    private static final int ID_DIGITS = 24;
    private static final ObjectMapper MAPPER = new ObjectMapper(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(Limits.NESTING)
                            .build())
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS) // Python's json module writes NaN
                    .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
                    .build())
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private SentenceParser() {}

    public static Sentence parse(byte[] bytes) throws BadRecordException {
        Fields record = object(bytes);
        String text = record.text("text");
        Sentence unnamed = new Sentence(
                "",
                null,
                text,
                mentions(record, text),
                record.keyword("topic"),
                record.keyword("document"),
                record.label("time"));
        String id = record.label("id");
        return unnamed.withId(id != null ? id : Hashes.hex(Json.bytes(unnamed), ID_DIGITS))
                .withCorpus(corpus(record));
    }

    /** The id and the corpus that a refused record gives, as far as they can be read. */
    public static Identity identify(byte[] bytes) {
        String id = null;
        try {
            Fields record = object(bytes);
            id = record.label("id");
            return new Identity(id, corpus(record));
        } catch (BadRecordException e) {
            return new Identity(id, null);
        }
    }

    /** What a record says of itself. */
    public record Identity(@Nullable String id, @Nullable String corpus) {}

    private static @Nullable String corpus(Fields record) throws BadRecordException {
        String name = record.keyword("corpus");
        Optional<String> problem = name == null ? Optional.empty() : CorpusNames.problem(name);
        if (problem.isPresent()) {
            throw new BadRecordException(problem.get());
        }
        return name;
    }

    private static List<Mention> mentions(Fields record, String text) throws BadRecordException {
        JsonNode array = record.required("mentions");
        if (!array.isArray()) {
            throw record.wrongKind("mentions", "an array");
        }
        if (array.size() > Limits.MENTIONS) {
            throw new BadRecordException(
                    "the record has " + array.size() + " mentions, and the limit is " + Limits.MENTIONS);
        }
        List<Mention> mentions = new ArrayList<>();
        for (JsonNode node : array) {
            Fields fields = new Fields(node, "mention number " + (mentions.size() + 1));
            if (!node.isObject()) {
                throw new BadRecordException(fields.owner() + " must be an object with \"start\" and \"end\"");
            }
            Mention mention = new Mention(
                    fields.integer("start"),
                    fields.integer("end"),
                    fields.keyword("entity"),
                    fields.keyword("type"),
                    fields.label("name"));
            Spans.check(text, mention, fields.optional("surface"));
            mentions.add(mention);
        }
        return mentions;
    }

    private static Fields object(byte[] bytes) throws BadRecordException {
        if (bytes.length > Limits.RECORD_BYTES) {
            throw new BadRecordException(Limits.tooLarge(bytes.length));
        }
        JsonNode root = tree(decode(bytes));
        if (root.isMissingNode()) {
            throw new BadRecordException("the record is empty");
        }
        if (!root.isObject()) {
            throw new BadRecordException("a record must be a JSON object with \"text\" and \"mentions\", one a line");
        }
        return new Fields(root, "the record");
    }

    private static String decode(byte[] bytes) throws BadRecordException {
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        try {
            String text = StandardCharsets.UTF_8.newDecoder().decode(buffer).toString();
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (CharacterCodingException e) {
            throw new BadRecordException("byte " + (buffer.position() + 1) + " is not UTF-8. Save the text as UTF-8.");
        }
    }

    private static JsonNode tree(String json) throws BadRecordException {
        try {
            return MAPPER.readTree(json);
        } catch (JsonEOFException e) {
            throw new BadRecordException("the JSON is cut off. Each record must be whole, on one line.");
        } catch (StreamConstraintsException e) {
            throw new BadRecordException("the JSON is nested more than " + Limits.NESTING
                    + " levels deep, or has an enormous number or field name");
        } catch (MismatchedInputException e) {
            throw new BadRecordException("more follows the first JSON value. Write one record a line.");
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            String cause = e.getOriginalMessage().replaceFirst("(?s)(:| \\(for | \\(start marker).*", "");
            throw new BadRecordException("not valid JSON" + (at == null ? "" : " at column " + at.getColumnNr()) + ": "
                    + Texts.shorten(cause, 120));
        }
    }
}
