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
import dev.referent.base.Texts;

/** Parses users' JSON within the limits, and words its faults for them. Thread-safe. */
public final class JsonText {
    private static final ObjectMapper MAPPER = new ObjectMapper(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(Limits.NESTING)
                            .maxTokenCount(Limits.JSON_TOKENS)
                            .build())
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS) // Python's json module writes NaN
                    .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES) // and pandas writes a list in a cell like this
                    .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
                    .build())
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private JsonText() {}

    public static JsonNode parse(String json) throws BadRecordException {
        JsonNode root = tree(json.startsWith("\uFEFF") ? json.substring(1) : json);
        if (root.isMissingNode()) {
            throw new BadRecordException("the record is empty");
        }
        return root;
    }

    private static JsonNode tree(String json) throws BadRecordException {
        try {
            return MAPPER.readTree(json);
        } catch (JsonEOFException e) {
            throw new BadRecordException("the JSON is cut off. Each record must be whole, on one line.");
        } catch (StreamConstraintsException e) {
            throw new BadRecordException("the JSON is nested more than " + Limits.NESTING
                    + " levels deep, has more than " + Texts.count(Limits.JSON_TOKENS, "token")
                    + ", or has an enormous number or field name");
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
