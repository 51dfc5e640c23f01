package dev.referent.cli;

import dev.referent.app.StudyInput;
import dev.referent.app.SubstituteJob;
import dev.referent.entityuse.substitution.TopicLabels;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "substitute", description = "Shows how a classifier or a masked LM fares when the names change.")
final class SubstituteCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private EnsembleOption models;

    @Option(
            names = "--topic",
            paramLabel = "TOPIC=LABEL",
            description = "What a classifier calls a topic of the file, as in 1=World. Repeat it for each.")
    private Map<String, String> labels = new LinkedHashMap<>();

    @Option(names = "--ignore-topics", description = "Hold a classifier to its own answers for the original texts.")
    private boolean ignoreTopics;

    @Mixin
    private SubstitutionOptions options;

    @Mixin
    private StudySetupOptions files;

    @Override
    public Integer call() {
        Terminal terminal = new Terminal(spec.commandLine().getErr());
        StudyInput input = files.read(terminal);
        SubstituteJob job = new SubstituteJob(
                input,
                models.names(),
                new TopicLabels(labels, ignoreTopics),
                options.settings(),
                files.setup(terminal));
        ForecastText.noteTotal(job.forecast(), terminal);
        job.run(new StudyTables(spec.commandLine().getOut()));
        return files.exitStatus(input);
    }
}
