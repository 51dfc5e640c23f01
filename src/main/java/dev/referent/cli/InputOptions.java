package dev.referent.cli;

import dev.referent.app.RecordCounts;
import dev.referent.corpus.read.InputFiles;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The files that a command reads, how it reads them, and whether a refused record fails it. */
final class InputOptions {
    @Parameters(paramLabel = "FILE", arity = "1..*", description = InputFiles.HELP)
    private List<Path> files;

    @Mixin
    private FormatOptions formats;

    @Option(names = "--strict", description = "Exit with 1 if any record is refused.")
    private boolean strict;

    /** @param output a folder whose files are no input */
    InputFiles files(@Nullable Path output) {
        return InputFiles.of(files, output);
    }

    FormatOptions formats() {
        return formats;
    }

    int exitStatus(RecordCounts counts) {
        return counts.accepted() == 0 || (strict && counts.refused() > 0) ? 1 : 0;
    }
}
