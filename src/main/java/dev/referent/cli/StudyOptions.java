package dev.referent.cli;

import dev.referent.corpus.CorpusFile;
import dev.referent.corpus.Progress;
import dev.referent.report.Provenance;
import dev.referent.study.Analysis;
import dev.referent.study.WordVectors;
import dev.referent.study.words.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The flags of {@code analyze} that add to its report. */
final class StudyOptions {
    @Option(
            names = "--with",
            paramLabel = "LIST",
            split = ",",
            converter = AnalysisName.class,
            description = "Slow analyses: any of sweep, probe, rsa, consistency and patching, or all. Default: none.")
    private List<Analyses> with = new ArrayList<>();

    @Option(
            names = "--fasttext",
            paramLabel = "FILE",
            description = "Add the FastText baseline from a .vec file, plain, gzipped or zipped.")
    private @Nullable Path fasttext;

    @Option(names = "--templates", paramLabel = "FILE", description = ConsistencyOptions.TEMPLATES_HELP)
    private @Nullable Path templates;

    @Option(
            names = "--patch-mentions",
            paramLabel = "N",
            converter = Converters.Positive.class,
            description = "How many mentions patching samples. Default: ${DEFAULT-VALUE}.")
    private int patchMentions = 200;

    /** What the model is asked beyond its vectors. */
    record Questions(Words words, int patchMentions) {}

    /** What one word after {@code --with} stands for. */
    record Analyses(List<Analysis> named) {}

    static final class AnalysisName implements ITypeConverter<Analyses> {
        @Override
        public Analyses convert(String text) {
            String word = text.strip().toLowerCase(Locale.ROOT);
            List<Analysis> named = Arrays.stream(Analysis.values())
                    .filter(analysis -> word.equals("all") || word.equals(analysis.toString()))
                    .toList();
            if (named.isEmpty()) {
                throw new TypeConversionException(
                        "'" + text + "' is not sweep, probe, rsa, consistency, patching or all");
            }
            return new Analyses(named);
        }
    }

    Set<Analysis> analyses() {
        return Stream.concat(
                        with.stream().flatMap(word -> word.named().stream()),
                        templates == null ? Stream.empty() : Stream.of(Analysis.CONSISTENCY))
                .collect(Collectors.toSet());
    }

    Questions questions() {
        return new Questions(
                analyses().contains(Analysis.CONSISTENCY) ? ConsistencyOptions.with(templates) : Words.notAskedFor(),
                analyses().contains(Analysis.PATCHING) ? patchMentions : 0);
    }

    @Nullable
    WordVectors readWordVectors(CorpusFile input, Progress progress) {
        return fasttext == null ? null : WordVectors.read(fasttext, input, progress);
    }

    Provenance provenance(CorpusFile input) {
        return Provenance.now(input, analyses(), fasttext);
    }
}
