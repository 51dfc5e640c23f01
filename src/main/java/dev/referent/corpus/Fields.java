package dev.referent.corpus;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The fields of one JSON object, read as data frames and scripts write them: 76, 76.0 and "76" are one value, and NaN
 * stands for a missing one.
 *
 * @param owner how a message calls the object, such as "mention 2"
 */
record Fields(JsonNode object, String owner) {
    /** Past 2^53 a float no longer holds every integer, so two ids could have become one. */
    private static final double EXACT_INTEGERS = 0x1p53;

    JsonNode required(String field) throws BadRecordException {
        JsonNode value = object.path(field);
        if (isAbsent(value)) {
            throw new BadRecordException(owner + " has no \"" + field + "\"");
        }
        return value;
    }

    String text(String field) throws BadRecordException {
        JsonNode value = required(field);
        if (!value.isTextual()) {
            throw wrongKind(field, "a string");
        }
        return wellFormed(field, value.textValue());
    }

    /** A string or a number, as text; null where it is missing, null or empty. */
    @Nullable
    String optional(String field) throws BadRecordException {
        JsonNode value = object.path(field);
        if (isAbsent(value)) {
            return null;
        }
        if (!value.isTextual() && !value.isNumber()) {
            throw wrongKind(field, "a string or an integer");
        }
        String text = isWholeFloat(value) ? Long.toString(value.longValue()) : value.asText();
        return text.isEmpty() ? null : wellFormed(field, text);
    }

    /** As {@link #optional}, within the limit on labels. */
    @Nullable
    String label(String field) throws BadRecordException {
        String text = optional(field);
        if (text != null && Texts.length(text) > Limits.LABEL_LENGTH) {
            throw new BadRecordException(name(field) + " is longer than " + Limits.LABEL_LENGTH + " characters");
        }
        return text;
    }

    /** As {@link #label}, without the spaces at its ends that would make two things of one. */
    @Nullable
    String keyword(String field) throws BadRecordException {
        String text = label(field);
        return text == null || text.isBlank() ? null : text.strip();
    }

    int integer(String field) throws BadRecordException {
        JsonNode value = required(field);
        if ((value.isIntegralNumber() || isWholeFloat(value)) && value.canConvertToInt()) {
            return value.intValue();
        }
        if (value.isTextual() && value.textValue().strip().matches("-?[0-9]{1,9}")) {
            return Integer.parseInt(value.textValue().strip());
        }
        throw wrongKind(field, "a whole number of characters");
    }

    BadRecordException wrongKind(String field, String expected) {
        JsonNode value = object.path(field);
        String found = value.isContainerNode()
                ? "an " + value.getNodeType().name().toLowerCase(Locale.ROOT)
                : Texts.shorten(value.toString(), 40);
        return new BadRecordException(name(field) + " must be " + expected + ", not " + found);
    }

    private String wellFormed(String field, String text) throws BadRecordException {
        if (text.codePoints().anyMatch(c -> Character.getType(c) == Character.SURROGATE)) {
            throw new BadRecordException(
                    name(field) + " holds half of a surrogate pair. Was it cut in the middle of an emoji?");
        }
        return text;
    }

    private String name(String field) {
        return "\"" + field + "\" of " + owner;
    }

    private static boolean isAbsent(JsonNode value) {
        return value.isMissingNode() || value.isNull() || (value.isDouble() && Double.isNaN(value.doubleValue()));
    }

    private static boolean isWholeFloat(JsonNode value) {
        double number = value.doubleValue();
        return value.isFloatingPointNumber() && Math.abs(number) < EXACT_INTEGERS && number == Math.rint(number);
    }
}
