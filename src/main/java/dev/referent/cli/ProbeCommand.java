package dev.referent.cli;

import dev.referent.app.ProbeJob;
import dev.referent.app.StudyInput;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "probe", description = "Shows in which layers a linear probe finds mentions, beside random weights.")
final class ProbeCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private EnsembleOption models;

    @Option(
            names = "--seeds",
            paramLabel = "N",
            converter = Converters.Positive.class,
            description =
                    "Probes for each layer, and one at least for each seed of a model. Default: ${DEFAULT-VALUE}.")
    private int seeds = 5;

    @Option(
            names = "--max-sentences",
            paramLabel = "N",
            converter = Converters.Positive.class,
            description = "Use a sample of this many. Default: ${DEFAULT-VALUE}.")
    private int mostSentences = 3000;

    @Mixin
    private StudySetupOptions files;

    @Override
    public Integer call() {
        Terminal terminal = new Terminal(spec.commandLine().getErr());
        StudyInput input = files.read(terminal);
        ProbeJob job =
                new ProbeJob(input, models.names(), new ProbeJob.Settings(seeds, mostSentences), files.setup(terminal));
        ForecastText.noteTotal(job.forecast(), terminal);
        job.run(new StudyTables(spec.commandLine().getOut()));
        return files.exitStatus(input);
    }
}
