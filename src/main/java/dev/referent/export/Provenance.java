package dev.referent.export;

import dev.referent.analysis.ExtraAnalysis;
import dev.referent.base.Build;
import dev.referent.corpus.CorpusFile;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a report was made from, beside the runs and settings that it names.
 *
 * @param created an ISO 8601 instant
 * @param sha256 of the input's bytes, file after file
 * @param reading each file's format, and what its reader noted
 * @param fasttext the name of the file of word vectors
 */
public record Provenance(
        String version,
        String created,
        String file,
        String sha256,
        List<String> reading,
        List<ExtraAnalysis> with,
        @Nullable String fasttext) {

    /** Of a corpus that was not read from files just now. */
    public Provenance(
            String version,
            String created,
            String file,
            String sha256,
            List<ExtraAnalysis> with,
            @Nullable String fasttext) {
        this(version, created, file, sha256, List.of(), with, fasttext);
    }

    public static Provenance now(CorpusFile input, Set<ExtraAnalysis> with, @Nullable Path fasttext) {
        return new Provenance(
                Build.version(),
                Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
                input.name(),
                input.sha256(),
                input.notes(),
                with.stream().sorted().toList(),
                fasttext == null ? null : String.valueOf(fasttext.getFileName()));
    }
}
