package dev.referent.cli;

import dev.referent.corpus.Sentence;
import dev.referent.entityuse.StudyContext;
import dev.referent.entityuse.Tagging;
import dev.referent.entityuse.finetune.Documents;
import dev.referent.entityuse.finetune.Splits;
import dev.referent.entityuse.substitution.StudyDocuments;
import dev.referent.entityuse.substitution.SubstitutionStudy;
import dev.referent.entityuse.substitution.Targets;
import dev.referent.model.Tagger;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that {@code substitute} and {@code study} share. */
final class SubstitutionOptions {
    private static final int USUALLY_TAGGED = 1000;

    @Option(
            names = "--max-documents",
            paramLabel = "N",
            converter = Converters.Positive.class,
            description = "Substitute in a sample of this many. Default: ${DEFAULT-VALUE}.")
    private int mostDocuments = 500;

    @Option(
            names = "--max-counted",
            paramLabel = "N",
            converter = Converters.Positive.class,
            description = "Count the names' frequencies and topics in this many further documents. Default: all, or "
                    + USUALLY_TAGGED + " if they have to be tagged.")
    private @Nullable Integer mostCounted;

    @Option(
            names = "--tagger",
            paramLabel = "NAME",
            description = "Find the mentions with this model. Default: the file's own mentions or, if it has none, "
                    + Tagger.DEFAULT_MODEL + ".")
    private @Nullable String tagger;

    @Option(
            names = "--draw",
            paramLabel = "N",
            description = "The seed of the substitutes and masks. Default: ${DEFAULT-VALUE}.")
    private int draw = 1;

    /** @param splits those of the models that {@code finetune} makes */
    SubstitutionStudy study(TextInput input, List<Splits> splits, Targets targets, StudyContext workshop) {
        Tagging tagging = tagger == null && input.hasMentions()
                ? null
                : new Tagging(
                        Ensembles.files(Objects.requireNonNullElse(tagger, Tagger.DEFAULT_MODEL), workshop.progress()),
                        workshop);
        List<Sentence> seen = splits.stream()
                .flatMap(split -> Stream.concat(split.train().stream(), split.validation().stream()))
                .toList();
        StudyDocuments choice = StudyDocuments.of(
                Documents.join(input.sentences()),
                seen,
                splits.stream().flatMap(split -> split.test().stream()).toList(),
                mostDocuments,
                Objects.requireNonNullElse(mostCounted, tagging == null ? Integer.MAX_VALUE : USUALLY_TAGGED));
        return new SubstitutionStudy(choice, tagging, targets, draw, workshop);
    }
}
