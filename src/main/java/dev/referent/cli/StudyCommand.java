package dev.referent.cli;

import dev.referent.app.ProbeJob;
import dev.referent.app.StudyInput;
import dev.referent.app.StudyJob;
import dev.referent.corpus.read.InputFiles;
import dev.referent.corpus.read.ReadOptions;
import dev.referent.entityuse.finetune.FinetuneSettings;
import dev.referent.model.train.Objective;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "study", description = "Asks whether a model uses entities: tags, fine-tunes, substitutes and probes.")
final class StudyCommand implements Callable<Integer> {
    /** The first three are the paper's fine-tunings. */
    enum Part {
        TOPIC,
        SCRATCH,
        MLM,
        PROBE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Spec
    private CommandSpec spec;

    @Option(names = "--model", paramLabel = "NAME", description = "The model to start from. Default: ${DEFAULT-VALUE}.")
    private String model = TrainingOptions.DEFAULT_MODEL;

    @Option(
            names = "--parts",
            paramLabel = "LIST",
            split = ",",
            hideParamSyntax = true,
            defaultValue = "topic,scratch,mlm,probe",
            description = "Which models to train and substitute for, and whether to probe. Default: ${DEFAULT-VALUE}.")
    private Set<Part> parts;

    @Option(names = "--estimate", description = "Say how long it would take, and stop.")
    private boolean onlyEstimate;

    @Option(
            names = "--ner",
            paramLabel = "FILE",
            description = "Tagged sentences for the probe, in UTF-8. Default: the corpus itself.")
    private @Nullable Path ner;

    @Option(
            names = "--max-sentences",
            paramLabel = "N",
            converter = Converters.Positive.class,
            description = "Probe on a sample of this many. Default: ${DEFAULT-VALUE}.")
    private int mostSentences = 1000;

    @Mixin
    private TrainingOptions training;

    @Mixin
    private SubstitutionOptions substitution;

    @Mixin
    private StudySetupOptions files;

    @Override
    public Integer call() {
        Map<String, FinetuneSettings> finetunings = new LinkedHashMap<>();
        parts.stream()
                .filter(part -> part != Part.PROBE)
                .sorted()
                .forEach(part -> finetunings.put(
                        part.toString(),
                        training.settings(part == Part.MLM ? Objective.MLM : Objective.TOPIC, part == Part.SCRATCH)));
        if (finetunings.isEmpty()) {
            throw new ParameterException(
                    spec.commandLine(), "--parts needs topic, scratch or mlm. To probe alone, use probe.");
        }
        int seeds = finetunings.values().iterator().next().seeds();
        PrintWriter out = spec.commandLine().getOut();
        Terminal terminal = new Terminal(spec.commandLine().getErr());
        StudyInput input = files.read(terminal);
        StudyJob.Settings settings = new StudyJob.Settings(
                model,
                finetunings,
                substitution.settings(),
                parts.contains(Part.PROBE) ? new ProbeJob.Settings(seeds, mostSentences) : null,
                ner == null ? null : StudyInput.read(InputFiles.of(List.of(ner), null), ReadOptions.DEFAULT, terminal));
        StudyJob job = new StudyJob(input, settings, files.setup(terminal));
        ForecastText.printParts(job.forecast(), out);
        if (!onlyEstimate) {
            job.run(new StudyTables(out));
        }
        return files.exitStatus(input);
    }
}
