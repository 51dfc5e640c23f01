package dev.referent.cli;

import dev.referent.app.FinetuneJob;
import dev.referent.app.ModelLookup;
import dev.referent.app.StudyInput;
import dev.referent.app.StudySetup;
import dev.referent.base.Texts;
import dev.referent.base.UserException;
import dev.referent.corpus.read.InputFiles;
import dev.referent.corpus.read.ReadOptions;
import dev.referent.entityuse.finetune.Finetune;
import dev.referent.entityuse.finetune.FinetuneResult;
import dev.referent.entityuse.finetune.FinetuneSettings;
import dev.referent.model.Compute;
import dev.referent.model.Precision;
import dev.referent.model.train.Objective;
import dev.referent.tensor.DeviceChoice;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "finetune", description = "Trains a topic classifier or a masked language model, once for each seed.")
final class FinetuneCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "FILE", arity = "1..*", description = InputFiles.HELP)
    private List<Path> files;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            defaultValue = "referent-finetune",
            description = "Where the models go. The same command resumes there. Default: ${DEFAULT-VALUE}.")
    private Path out;

    @Option(
            names = "--model",
            paramLabel = "NAME",
            defaultValue = TrainingOptions.DEFAULT_MODEL,
            description =
                    "A BERT, DistilBERT, RoBERTa or XLM-RoBERTa, on the hub or in a folder. Default: ${DEFAULT-VALUE}.")
    private String model;

    @Option(
            names = "--task",
            paramLabel = "topic|mlm",
            description = "Topic classification or masked LM. Default: topic.")
    private Objective task = Objective.TOPIC;

    @Option(
            names = "--scratch",
            description = "Start from random weights. The model gives only its shape and tokenizer.")
    private boolean scratch;

    @Mixin
    private TrainingOptions training;

    @Option(
            names = "--device",
            paramLabel = "auto|cpu|cuda",
            description = "Default: auto, which takes CUDA if it can.")
    private DeviceChoice device = DeviceChoice.AUTO;

    @Option(names = "--estimate", description = "Say how long it would take, and stop.")
    private boolean onlyEstimate;

    @Mixin
    private FormatOptions formats;

    @Mixin
    private PublishOptions publish;

    @Option(names = "--strict", description = "Exit with 1, and train nothing, if any record is refused.")
    private boolean strict;

    @Override
    public Integer call() {
        FinetuneSettings settings = training.settings(task, scratch);
        ReadOptions options = formats.read();
        InputFiles inputs = InputFiles.of(files, out);
        Terminal terminal = new Terminal(spec.commandLine().getErr());
        try {
            StudyInput input = StudyInput.read(inputs, options, terminal);
            if (strict && input.refused() > 0) {
                throw new UserException(
                        "Refused " + Texts.count(input.refused(), "record") + ", which --strict forbids.");
            }
            StudySetup setup = new StudySetup(out, new Compute(device, Precision.FP32), publish.client(), terminal);
            FinetuneJob job = new FinetuneJob(input, ModelLookup.files(model, terminal), settings, setup);
            describe(job.plan(), settings, terminal);
            if (!onlyEstimate) {
                job.run(new StudyTables(spec.commandLine().getOut()));
            }
            return 0;
        } finally {
            terminal.clear();
        }
    }

    private static void describe(Finetune job, FinetuneSettings settings, Terminal terminal) {
        FinetuneResult.Counts texts = job.texts();
        terminal.note(String.format(
                Locale.ROOT,
                "Texts: %,d for training, %,d for validation, %,d for the test; %,d cut to %d tokens.",
                texts.train(),
                texts.validation(),
                texts.test(),
                texts.cut(),
                settings.maxTokens()));
        terminal.note("Training " + Texts.count(settings.seeds(), "seed") + " for up to "
                + Texts.count(job.schedule().steps(), "step") + " takes about "
                + Terminal.duration(job.estimateSeconds()) + " in all. If it is interrupted, repeat the command.");
    }
}
