package dev.referent.metrics;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.referent.corpus.Sentence;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.zip.CRC32;

/** What stays together when mentions are held out. */
public enum Folds {
    SENTENCE,
    /** A record that names no document is a document of its own. */
    DOCUMENT;

    public static final int COUNT = 5;

    public int of(Sentence sentence) {
        String document = sentence.document();
        CRC32 crc = new CRC32();
        crc.update(
                (this == DOCUMENT && document != null ? document : sentence.text()).getBytes(StandardCharsets.UTF_8));
        return (int) (crc.getValue() % COUNT);
    }

    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
