package dev.referent.corpus;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * A span of a sentence that names an entity.
 *
 * @param start the first code point
 * @param end the code point after the last
 * @param entity the entity's id, or null for a mention that is not scored
 * @param type such as {@code PER}
 * @param name what to call the entity, where its id is not readable
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Mention(
        int start,
        int end,
        @Nullable String entity,
        @Nullable String type,
        @Nullable String name) {
    public Mention(int start, int end, @Nullable String entity) {
        this(start, end, entity, null, null);
    }

    /** The part of {@code text} that this mention covers. */
    public String surface(String text) {
        int from = text.offsetByCodePoints(0, start);
        return text.substring(from, text.offsetByCodePoints(from, end - start));
    }
}
