package dev.referent.cli;

import dev.referent.app.ConvertJob;
import dev.referent.corpus.read.ReadOptions;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "convert", description = "Writes files of any format as sentence records, to standard output.")
final class ConvertCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private InputOptions input;

    @Override
    public Integer call() {
        ReadOptions options = input.formats().read();
        ConvertJob job = new ConvertJob(input.files(null), options);
        return input.exitStatus(new SentenceOutput(spec).writeAll(job::run));
    }
}
