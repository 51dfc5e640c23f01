package dev.referent.cli;

import dev.referent.analysis.ExtraAnalysis;
import dev.referent.analysis.WordVectors;
import dev.referent.base.Progress;
import dev.referent.consistency.PredictedWords;
import dev.referent.corpus.CorpusFile;
import dev.referent.export.Provenance;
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
    record Questions(PredictedWords words, int patchMentions) {}

    /** What one word after {@code --with} stands for. */
    record Analyses(List<ExtraAnalysis> named) {}

    static final class AnalysisName implements ITypeConverter<Analyses> {
        @Override
        public Analyses convert(String text) {
            String word = text.strip().toLowerCase(Locale.ROOT);
            List<ExtraAnalysis> named = Arrays.stream(ExtraAnalysis.values())
                    .filter(analysis -> word.equals("all") || word.equals(analysis.toString()))
                    .toList();
            if (named.isEmpty()) {
                throw new TypeConversionException(
                        "'" + text + "' is not sweep, probe, rsa, consistency, patching or all");
            }
            return new Analyses(named);
        }
    }

    Set<ExtraAnalysis> analyses() {
        return Stream.concat(
                        with.stream().flatMap(word -> word.named().stream()),
                        templates == null ? Stream.empty() : Stream.of(ExtraAnalysis.CONSISTENCY))
                .collect(Collectors.toSet());
    }

    Questions questions() {
        return new Questions(
                analyses().contains(ExtraAnalysis.CONSISTENCY)
                        ? ConsistencyOptions.with(templates)
                        : PredictedWords.notAskedFor(),
                analyses().contains(ExtraAnalysis.PATCHING) ? patchMentions : 0);
    }

    @Nullable
    WordVectors readWordVectors(CorpusFile input, Progress progress) {
        return fasttext == null ? null : WordVectors.read(fasttext, input, progress);
    }

    Provenance provenance(CorpusFile input) {
        return Provenance.now(input, analyses(), fasttext);
    }
}
