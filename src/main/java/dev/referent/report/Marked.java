package dev.referent.report;

import dev.referent.corpus.Mention;
import dev.referent.corpus.Sentence;
import dev.referent.corpus.Texts;
import org.jspecify.annotations.Nullable;

/**
 * A mention amid its sentence, with what it takes to correct it. Of a very long sentence, only the nearest part.
 *
 * @param id the sentence's
 * @param name what to call the entity
 */
public record Marked(
        String id,
        int start,
        int end,
        String before,
        String mention,
        String after,
        @Nullable String entity,
        @Nullable String name) {
    private static final int CONTEXT = 300;

    public static Marked of(Sentence sentence, Mention mention, @Nullable String name) {
        String text = sentence.text();
        int from = text.offsetByCodePoints(0, Math.max(0, mention.start() - CONTEXT));
        return new Marked(
                sentence.id(),
                mention.start(),
                mention.end(),
                (from > 0 ? "…" : "") + text.substring(from, text.offsetByCodePoints(0, mention.start())),
                mention.surface(text),
                Texts.shorten(text.substring(text.offsetByCodePoints(0, mention.end())), CONTEXT),
                mention.entity(),
                name);
    }
}
