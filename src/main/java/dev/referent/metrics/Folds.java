package dev.referent.metrics;

import com.fasterxml.jackson.annotation.JsonValue;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.zip.CRC32;

/** What stays together when mentions are held out. */
public enum Folds {
    /** Documents, where the scored mentions lie in enough of them, and sentences otherwise. */
    AUTO,
    SENTENCE,
    /** A record that names no document is a document of its own. */
    DOCUMENT;

    public static final int COUNT = 5;
    /** With fewer documents, the folds would be too uneven to say anything. */
    public static final int LEAST_DOCUMENTS = 20;

    /** What this choice comes to for these scored mentions: never {@link #AUTO}. */
    public Folds resolve(List<LabelledMention> mentions) {
        if (this != AUTO) {
            return this;
        }
        boolean named = mentions.stream().anyMatch(mention -> mention.source().document() != null);
        return named && countDocuments(mentions) == LEAST_DOCUMENTS ? DOCUMENT : SENTENCE;
    }

    /** A sentence's fold. Call it on what {@link #resolve} gave. */
    public int of(LabelledMention.Source source) {
        String document = source.document();
        return (int) ((this == DOCUMENT && document != null ? checksum(document) : source.textChecksum()) % COUNT);
    }

    static long checksum(String text) {
        CRC32 crc = new CRC32();
        crc.update(text.getBytes(StandardCharsets.UTF_8));
        return crc.getValue();
    }

    /** Up to the number that is needed. */
    private static long countDocuments(List<LabelledMention> mentions) {
        return mentions.stream()
                .map(LabelledMention::source)
                .map(source -> Objects.<Object>requireNonNullElse(source.document(), source.textChecksum()))
                .distinct()
                .limit(LEAST_DOCUMENTS)
                .count();
    }

    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
