package dev.referent.cli;

import dev.referent.corpus.BadRecordException;
import dev.referent.corpus.Hashes;
import dev.referent.corpus.Refusal;
import dev.referent.corpus.Sentence;
import dev.referent.corpus.Texts;
import dev.referent.corpus.Untagged;
import dev.referent.corpus.UserException;
import dev.referent.corpus.formats.ReadOptions;
import dev.referent.metrics.Estimate;
import dev.referent.model.hub.ModelFiles;
import dev.referent.model.train.Objective;
import dev.referent.report.StudyFile;
import dev.referent.study.finetune.Finetune;
import dev.referent.study.finetune.FinetuneResult;
import dev.referent.study.finetune.FinetuneSettings;
import dev.referent.study.finetune.SeedResult;
import dev.referent.tensor.DeviceChoice;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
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

    @Parameters(paramLabel = "FILE", arity = "1..*", description = Inputs.HELP)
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
            description = "A BERT, DistilBERT, RoBERTa or XLM-RoBERTa, on the hub or in a folder. Default: ${DEFAULT-VALUE}.")
    private String model;

    @Option(names = "--task", paramLabel = "topic|mlm", converter = ObjectiveName.class, description = "Topic classification or masked LM. Default: topic.")
    private Objective task = Objective.TOPIC;

    @Option(names = "--scratch", description = "Start from random weights. The model gives only its shape and tokenizer.")
    private boolean scratch;

    @Mixin
    private TrainingOptions training;

    @Option(names = "--device", paramLabel = "auto|cpu|cuda", description = "Default: auto, which takes CUDA if it can.")
    private DeviceChoice device = DeviceChoice.AUTO;

    @Option(names = "--estimate", description = "Say how long it would take, and stop.")
    private boolean onlyEstimate;

    @Mixin
    private FormatOptions formats;

    @Mixin
    private StudyOutput output;

    @Option(names = "--strict", description = "Exit with 1, and train nothing, if any record is refused.")
    private boolean strict;

    static final class ObjectiveName implements picocli.CommandLine.ITypeConverter<Objective> {
        @Override
        public Objective convert(String text) throws Exception {
            return Converters.oneOf(Objective.values()).convert(text);
        }
    }

    @Override
    public Integer call() {
        FinetuneSettings settings = training.settings(task, scratch);
        ReadOptions options = formats.read();
        Inputs inputs = Inputs.of(files, out);
        Terminal terminal = new Terminal(spec.commandLine().getErr());
        try {
            List<Sentence> sentences = new ArrayList<>();
            StudyFile.Origin origin = read(inputs, options, sentences, terminal);
            Finetune job = Finetune.plan(sentences, ModelFiles.open(model, System.getenv(), terminal), settings, device, terminal);
            describe(job, settings, terminal);
            if (!onlyEstimate) {
                FinetuneResult result = job.run(out);
                summarise(result, spec.commandLine().getOut());
                output.write(out, "finetune", inputs.corpus(), origin, result, terminal);
            }
            return 0;
        } finally {
            terminal.clear();
        }
    }

    private StudyFile.Origin read(Inputs inputs, ReadOptions options, List<Sentence> sentences, Terminal terminal) {
        MessageDigest digest = Hashes.sha256();
        List<String> notes = new ArrayList<>();
        List<Refusal> refusals = new ArrayList<>();
        inputs.read(options, digest, entry -> {
            try {
                sentences.add(Untagged.of(entry));
            } catch (BadRecordException e) {
                refusals.add(entry.refusal(e.reason()));
            }
        }, notes::add);
        notes.forEach(terminal::note);
        terminal.refusals(refusals, refusals.size());
        if (sentences.isEmpty()) {
            throw refusals.isEmpty() ? inputs.empty() : new UserException("No record of " + inputs.name() + " is usable.");
        }
        if (strict && !refusals.isEmpty()) {
            throw new UserException("Refused " + Texts.count(refusals.size(), "record") + ", which --strict forbids.");
        }
        return StudyFile.Origin.now(inputs.name(), HexFormat.of().formatHex(digest.digest()), notes);
    }

    private static void describe(Finetune job, FinetuneSettings settings, Terminal terminal) {
        FinetuneResult.Counts texts = job.texts();
        terminal.note(String.format(
                Locale.ROOT,
                "Texts: %,d for training, %,d for validation, %,d for the test; %,d cut to %d tokens.",
                texts.train(), texts.validation(), texts.test(), texts.cut(), settings.maxTokens()));
        terminal.note("Training " + Texts.count(settings.seeds(), "seed") + " for up to " + Texts.count(job.schedule().steps(), "step")
                + " takes about " + Terminal.duration(job.estimateSeconds()) + " in all. If it is interrupted, repeat the command.");
    }

    private static void summarise(FinetuneResult result, PrintWriter to) {
        for (SeedResult seed : result.seeds()) {
            to.printf(
                    Locale.ROOT,
                    "%s  accuracy %.3f  loss %.3f  best step %d of %d%s%n",
                    seed.folder(), seed.test().accuracy(), seed.test().loss(), seed.bestStep(), seed.steps(),
                    seed.stoppedEarly() ? ", stopped early" : "");
        }
        to.println("Held out: accuracy " + text(result.accuracy()) + ", loss " + text(result.loss()) + ".");
        if (result.majority() != null) {
            to.printf(Locale.ROOT, "Always naming the commonest topic would score %.3f.%n", result.majority());
        }
    }

    private static String text(Estimate mean) {
        return mean.low() == null
                ? String.format(Locale.ROOT, "%.3f", mean.value())
                : String.format(Locale.ROOT, "%.3f (95%%: %.3f to %.3f)", mean.value(), mean.low(), mean.high());
    }
}
