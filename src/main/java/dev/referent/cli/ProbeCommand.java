package dev.referent.cli;

import dev.referent.base.UserException;
import dev.referent.entityuse.Ensemble;
import dev.referent.entityuse.Samples;
import dev.referent.entityuse.StudyContext;
import dev.referent.entityuse.probe.ProbeResult;
import dev.referent.entityuse.probe.ProbeStudy;
import java.util.List;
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
    private Ensembles models;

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
    private StudyFiles files;

    @Override
    public Integer call() {
        Terminal terminal = new Terminal(spec.commandLine().getErr());
        TextInput input = files.read(terminal);
        requireMentions(input);
        List<Ensemble> ensembles = models.open(terminal);
        StudyContext workshop = files.workshop(terminal);
        workshop.memo().create();
        ProbeStudy study = new ProbeStudy(Samples.of(input.sentences(), mostSentences), seeds, workshop);
        new Forecast(workshop.compute())
                .add("probe", study.operations(ensembles))
                .tellTotal(terminal);
        ProbeResult result = study.run(ensembles, List.of());
        StudyTables.print(result, spec.commandLine().getOut());
        files.write("probe", input, result, terminal);
        return files.exitStatus(input);
    }

    static void requireMentions(TextInput input) {
        if (!input.hasMentions()) {
            throw new UserException(input.origin().file() + " has no mentions for a probe to learn. Pass a file with"
                    + " tags, such as CoNLL columns, or add silver ones with ./referent tag.");
        }
    }
}
