package dev.referent.scoring;

import dev.referent.base.Texts;
import dev.referent.corpus.Mention;
import dev.referent.corpus.Sentence;
import org.jspecify.annotations.Nullable;

/**
 * A mention amid its sentence, with what it takes to correct it. Of a very long sentence, only the nearest part.
 *
 * @param id the sentence's
 * @param name what to call the entity
 */
public record MarkedMention(
        String id,
        int start,
        int end,
        String before,
        String mention,
        String after,
        @Nullable String entity,
        @Nullable String name) {
    private static final int CONTEXT = 300;

    public static MarkedMention of(Sentence sentence, Mention mention, @Nullable String name) {
        String text = sentence.text();
        int from = text.offsetByCodePoints(0, Math.max(0, mention.start() - CONTEXT));
        return new MarkedMention(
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
