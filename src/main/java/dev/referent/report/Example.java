package dev.referent.report;

import dev.referent.study.Occurrence;
import org.jspecify.annotations.Nullable;

/**
 * A mention amid its sentence. Of a very long sentence, only the nearest part.
 *
 * @param assigned the held-out assignment; null where there is one fold
 */
public record Example(
        String before,
        String mention,
        String after,
        String entity,
        @Nullable String assigned) {

    static Example of(Occurrence occurrence, String entity, @Nullable String assigned) {
        Marked marked = Marked.of(occurrence.sentence(), occurrence.mention(), null);
        return new Example(marked.before(), marked.mention(), marked.after(), entity, assigned);
    }
}
