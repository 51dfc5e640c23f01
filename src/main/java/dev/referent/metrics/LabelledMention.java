package dev.referent.metrics;

import dev.referent.corpus.EntityProfile;
import dev.referent.corpus.Mention;
import dev.referent.corpus.Sentence;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the scores and the queries need to know of a mention that has an entity, so that neither reads its record again.
 *
 * @param row where its vector lies in each layer's {@link Vectors}
 * @param name what the record calls the entity
 * @param index its place among its sentence's mentions
 */
public record LabelledMention(
        long row,
        String entity,
        String form,
        @Nullable String name,
        @Nullable String type,
        Source source,
        int index) {
    /**
     * The sentence that a mention lies in.
     *
     * @param textChecksum the CRC-32 of its text in UTF-8
     */
    public record Source(String id, @Nullable String document, long textChecksum) {
        public static Source of(Sentence sentence) {
            return new Source(sentence.id(), shared(sentence.document()), Folds.checksum(sentence.text()));
        }
    }

    /** Those of a sentence whose vectors start at that row. */
    public static List<LabelledMention> of(Sentence sentence, long firstRow) {
        Source source = Source.of(sentence);
        List<LabelledMention> labelled = new ArrayList<>();
        for (int m = 0; m < sentence.mentions().size(); m++) {
            Mention mention = sentence.mentions().get(m);
            String entity = mention.entity();
            if (entity != null) {
                labelled.add(new LabelledMention(
                        firstRow + m,
                        entity.intern(),
                        sentence.form(mention).intern(),
                        shared(mention.name()),
                        shared(mention.type()),
                        source,
                        m));
            }
        }
        return labelled;
    }

    /** What these mentions, all of one entity, say of it. */
    public static EntityProfile profile(Stream<LabelledMention> mentions) {
        EntityProfile profile = new EntityProfile();
        mentions.forEach(mention -> profile.count(mention.form, mention.type, mention.name, 1));
        return profile;
    }

    /** Names the mention under any model, and in any order of the records. */
    public String key() {
        return source.id() + "#" + index;
    }

    /** Each record brings its own strings, which would weigh three times as much as the rest. */
    private static @Nullable String shared(@Nullable String text) {
        return text == null ? null : text.intern();
    }
}
