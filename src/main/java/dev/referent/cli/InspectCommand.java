package dev.referent.cli;

import dev.referent.app.CorpusSummary;
import dev.referent.app.InspectJob;
import dev.referent.base.Texts;
import dev.referent.corpus.read.ReadOptions;
import dev.referent.metrics.ScoreSettings;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "inspect", description = "Shows how files are read, what they hold and every problem. Needs no model.")
final class InspectCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private InputOptions input;

    @Option(
            names = "--min-mentions",
            paramLabel = "N",
            converter = Converters.Positive.class,
            description = "An entity is scored from this many mentions on. Default: ${DEFAULT-VALUE}.")
    private int minMentions = ScoreSettings.DEFAULT.minMentions();

    @Override
    public Integer call() {
        ReadOptions options = input.formats().read();
        PrintWriter out = spec.commandLine().getOut();
        CorpusSummary summary = new InspectJob(input.files(null), options).run(out::println);
        InspectText.lines(summary, minMentions).forEach(line -> out.println(Texts.printable(line)));
        return input.exitStatus(summary.records());
    }
}
