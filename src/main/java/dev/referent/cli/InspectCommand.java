package dev.referent.cli;

import dev.referent.base.Texts;
import dev.referent.corpus.Entry;
import dev.referent.corpus.read.InputFiles;
import dev.referent.corpus.read.ReadOptions;
import dev.referent.metrics.ScoreSettings;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "inspect", description = "Shows how files are read, what they hold and every problem. Needs no model.")
final class InspectCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "FILE", arity = "1..*", description = InputFiles.HELP)
    private List<Path> files;

    @Mixin
    private FormatOptions formats;

    @Option(
            names = "--min-mentions",
            paramLabel = "N",
            converter = Converters.Positive.class,
            description = "An entity is scored from this many mentions on. Default: ${DEFAULT-VALUE}.")
    private int minMentions = ScoreSettings.DEFAULT.minMentions();

    @Option(names = "--strict", description = "Exit with 1 if any record is refused.")
    private boolean strict;

    private long refused;

    @Override
    public Integer call() {
        ReadOptions options = formats.read();
        InputFiles inputs = InputFiles.of(files, null);
        PrintWriter out = spec.commandLine().getOut();
        Inventory inventory = new Inventory();
        // Problems come first and as they are found, so that any number fit and the summary stays on the screen.
        Consumer<Entry> sink = entry -> {
            entry.sentence().ifPresent(sentence -> inventory.add(entry.place(), sentence));
            entry.refusal().ifPresent(refusal -> {
                refused++;
                out.println(refusal.message());
            });
        };
        inputs.read(options, null, sink, out::println);
        if (inventory.sentences() + refused == 0) {
            throw inputs.empty();
        }
        inventory.describe(minMentions, refused).forEach(line -> out.println(Texts.printable(line)));
        return inventory.sentences() == 0 || (strict && refused > 0) ? 1 : 0;
    }
}
