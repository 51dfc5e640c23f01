package dev.referent.report;

import dev.referent.corpus.Mention;
import dev.referent.corpus.Texts;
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
    private static final int CONTEXT = 300;

    static Example of(Occurrence occurrence, String entity, @Nullable String assigned) {
        String text = occurrence.sentence().text();
        Mention mention = occurrence.mention();
        int from = text.offsetByCodePoints(0, Math.max(0, mention.start() - CONTEXT));
        String before = text.substring(from, text.offsetByCodePoints(0, mention.start()));
        String after = text.substring(text.offsetByCodePoints(0, mention.end()));
        return new Example(
                (from > 0 ? "…" : "") + before, mention.surface(text), Texts.shorten(after, CONTEXT), entity, assigned);
    }
}
