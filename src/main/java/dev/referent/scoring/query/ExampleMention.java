package dev.referent.scoring.query;

import dev.referent.scoring.MarkedMention;
import dev.referent.scoring.Occurrence;
import org.jspecify.annotations.Nullable;

/**
 * A mention amid its sentence. Of a very long sentence, only the nearest part.
 *
 * @param assigned the held-out assignment; null where there is one fold
 */
public record ExampleMention(
        String before,
        String mention,
        String after,
        String entity,
        @Nullable String assigned) {

    static ExampleMention of(Occurrence occurrence, String entity, @Nullable String assigned) {
        MarkedMention marked = MarkedMention.of(occurrence.sentence(), occurrence.mention(), null);
        return new ExampleMention(marked.before(), marked.mention(), marked.after(), entity, assigned);
    }
}
