package dev.referent.cli;

import dev.referent.app.SubstituteJob;
import dev.referent.model.Tagger;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that {@code substitute} and {@code study} share. */
final class SubstitutionOptions {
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
                    + SubstituteJob.Settings.USUALLY_TAGGED + " if they have to be tagged.")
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

    SubstituteJob.Settings settings() {
        return new SubstituteJob.Settings(mostDocuments, mostCounted, tagger, draw);
    }
}
