package dev.referent.cli;

import dev.referent.app.TagJob;
import dev.referent.corpus.read.ReadOptions;
import dev.referent.model.Tagger;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "tag",
        description = "Finds mentions and their types with a model, and writes records to standard output.")
final class TagCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(
            names = {"--model", "--tagger"},
            paramLabel = "NAME",
            description = "A token-classification model on the hub or in a folder. Default: ${DEFAULT-VALUE}.")
    private String model = Tagger.DEFAULT_MODEL;

    @Option(names = "--keep", description = "Leave a sentence that has mentions as it is. Otherwise they are replaced.")
    private boolean keep;

    @Mixin
    private ComputeOptions compute;

    @Mixin
    private InputOptions input;

    @Override
    public Integer call() {
        ReadOptions options = input.formats().read();
        TagJob job = new TagJob(input.files(null), options, model, keep, compute.compute());
        return input.exitStatus(new SentenceOutput(spec).writeAll(job::run));
    }
}
