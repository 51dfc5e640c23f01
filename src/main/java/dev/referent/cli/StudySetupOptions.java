package dev.referent.cli;

import dev.referent.app.StudyInput;
import dev.referent.app.StudySetup;
import java.nio.file.Path;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What a study reads, where it runs, and where its results go. */
final class StudySetupOptions {
    @Option(
            names = "--out",
            paramLabel = "DIR",
            defaultValue = "referent-study",
            description = "Gets the results, and keeps finished work for the next run. Default: ${DEFAULT-VALUE}.")
    private Path out;

    @Mixin
    private ComputeOptions compute;

    @Mixin
    private InputOptions input;

    @Mixin
    private PublishOptions publish;

    StudySetup setup(Terminal terminal) {
        return new StudySetup(out, compute.compute(), publish.client(), terminal);
    }

    StudyInput read(Terminal terminal) {
        return StudyInput.read(input.files(out), input.formats().read(), terminal);
    }

    int exitStatus(StudyInput read) {
        return input.exitStatus(read.counts());
    }
}
