package dev.referent.export;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.referent.base.Build;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/**
 * What {@code probe}, {@code finetune} or {@code substitute} found.
 *
 * @param kind the command's name
 * @param result a record, whose fields stand beside these in the JSON
 */
public record StudyFile(
        int formatVersion,
        String kind,
        String corpus,
        Origin provenance,
        @JsonUnwrapped Object result) {
    public static final int FORMAT_VERSION = 1;

    /** As in {@link Provenance}. */
    public record Origin(String version, String created, String file, String sha256, List<String> reading) {
        public static Origin now(String file, String sha256, List<String> reading) {
            return new Origin(
                    Build.version(),
                    Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
                    file,
                    sha256,
                    reading);
        }
    }

    public StudyFile(String kind, String corpus, Origin provenance, Object result) {
        this(FORMAT_VERSION, kind, corpus, provenance, result);
    }

    /** The one-file page that draws any kind; empty in a build without the web pages. */
    public static Optional<Page> page() {
        return Page.bundled("study/study.html");
    }
}
