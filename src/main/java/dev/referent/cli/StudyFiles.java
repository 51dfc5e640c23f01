package dev.referent.cli;

import dev.referent.corpus.read.InputFiles;
import dev.referent.entityuse.ResultCache;
import dev.referent.entityuse.StudyContext;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What a study reads, where it runs, and where its results go. */
final class StudyFiles {
    @Parameters(paramLabel = "FILE", arity = "1..*", description = InputFiles.HELP)
    private List<Path> files;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            defaultValue = "referent-study",
            description = "Gets the results, and keeps finished work for the next run. Default: ${DEFAULT-VALUE}.")
    private Path out;

    @Option(names = "--strict", description = "Exit with 1 if any record is refused.")
    private boolean strict;

    @Mixin
    private ComputeOptions compute;

    @Mixin
    private FormatOptions formats;

    @Mixin
    private StudyOutput output;

    Path out() {
        return out;
    }

    StudyOutput output() {
        return output;
    }

    /** Its memo's folder is not made yet. */
    StudyContext workshop(Terminal terminal) {
        return new StudyContext(compute.compute(), ResultCache.in(out), terminal);
    }

    TextInput read(Terminal terminal) {
        return TextInput.read(InputFiles.of(files, out), formats.read(), terminal);
    }

    void write(String kind, TextInput input, Object result, Terminal terminal) {
        output.write(out, kind, input.corpus(), input.origin(), result, terminal);
    }

    int exitStatus(TextInput input) {
        return strict && input.refused() > 0 ? 1 : 0;
    }
}
