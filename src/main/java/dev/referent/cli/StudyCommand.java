package dev.referent.cli;

import dev.referent.corpus.Sentence;
import dev.referent.corpus.read.InputFiles;
import dev.referent.corpus.read.ReadOptions;
import dev.referent.entityuse.Ensemble;
import dev.referent.entityuse.Samples;
import dev.referent.entityuse.StudyContext;
import dev.referent.entityuse.probe.ProbeResult;
import dev.referent.entityuse.probe.ProbeStudy;
import dev.referent.entityuse.substitution.SubstitutionResult;
import dev.referent.entityuse.substitution.SubstitutionStudy;
import dev.referent.entityuse.substitution.Targets;
import dev.referent.model.Task;
import dev.referent.model.hub.ModelFiles;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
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

    static final class PartName implements ITypeConverter<Part> {
        @Override
        public Part convert(String text) throws Exception {
            return Converters.oneOf(Part.values()).convert(text);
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
            converter = PartName.class,
            defaultValue = "topic,scratch,mlm,probe",
            description = "Which models to train and substitute for, and whether to probe. Default: ${DEFAULT-VALUE}.")
    private Set<Part> parts;

    @Option(names = "--estimate", description = "Say how long it would take, and stop.")
    private boolean onlyEstimate;

    @Option(
            names = "--ner",
            paramLabel = "FILE",
            description = "Tagged sentences for the probe. Default: the corpus itself.")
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
    private StudyFiles files;

    @Override
    public Integer call() {
        List<Part> trained =
                parts.stream().filter(part -> part != Part.PROBE).sorted().toList();
        if (trained.isEmpty()) {
            throw new ParameterException(
                    spec.commandLine(), "--parts needs topic, scratch or mlm. To probe alone, use probe.");
        }
        int seeds = Arm.settings(trained.get(0), training).seeds();
        PrintWriter out = spec.commandLine().getOut();
        Terminal terminal = new Terminal(spec.commandLine().getErr());
        TextInput input = files.read(terminal);
        TextInput gold =
                ner == null ? null : TextInput.read(InputFiles.of(List.of(ner), null), ReadOptions.DEFAULT, terminal);
        if (gold != null) {
            ProbeCommand.requireMentions(gold);
        }

        ModelFiles start = Ensembles.files(model, terminal);
        Ensemble pretrained = Ensembles.of(List.of(start));
        StudyContext workshop = files.workshop(terminal);
        List<Arm> arms = trained.stream()
                .map(part -> Arm.plan(part, training, input, start, files.out(), workshop))
                .toList();
        SubstitutionStudy study = substitution.study(
                input, arms.stream().map(arm -> arm.job().splits()).toList(), new Targets(Map.of(), false), workshop);
        // The paper compares a fine-tuned masked LM with the one that it started from.
        List<Ensemble> rivals = parts.contains(Part.MLM) && pretrained.spec().task() == Task.MASKED_LM
                ? List.of(pretrained.reading(arms.get(0).settings().maxTokens()))
                : List.of();

        Forecast forecast = new Forecast(workshop.compute()).add("tag", study.taggingOperations());
        arms.forEach(arm -> forecast.addSeconds("finetune " + arm.part(), arm.secondsLeft()));
        forecast.add(
                "substitute",
                study.operations(rivals)
                        + arms.stream()
                                .mapToDouble(arm -> arm.operationsLeft(study))
                                .sum());
        if (parts.contains(Part.PROBE)) {
            ProbeStudy probe = new ProbeStudy(probed(gold, input, study, false), seeds, workshop);
            forecast.add(
                    "probe",
                    probe.operations(List.of(pretrained))
                            + arms.stream()
                                    .mapToDouble(arm -> arm.operationsLeft(probe))
                                    .sum());
        }
        forecast.print(out);
        if (onlyEstimate) {
            return files.exitStatus(input);
        }

        workshop.memo().create();
        study.requireNames();
        List<Ensemble> tuned = arms.stream()
                .map(arm -> arm.train(input, files.output(), out, terminal))
                .toList();
        substitute(study, joined(tuned, rivals), input, terminal);
        if (parts.contains(Part.PROBE)) {
            boolean silver = gold == null && study.tagging() != null;
            ProbeResult result = new ProbeStudy(probed(gold, input, study, true), seeds, workshop)
                    .run(
                            joined(List.of(pretrained), tuned),
                            silver ? List.of("The probe learned a tagger's mentions.") : List.of());
            StudyTables.print(result, out);
            files.write("probe", gold == null ? input : gold, result, terminal);
        }
        return files.exitStatus(input);
    }

    private void substitute(SubstitutionStudy study, List<Ensemble> ensembles, TextInput input, Terminal terminal) {
        SubstitutionResult result = study.run(ensembles);
        StudyTables.print(result, spec.commandLine().getOut());
        files.write("substitute", input, result, terminal);
    }

    /** A forecast must not start the tagger, so it takes the same texts without their mentions. */
    private List<Sentence> probed(@Nullable TextInput gold, TextInput input, SubstitutionStudy study, boolean tag) {
        if (gold != null || study.tagging() == null) {
            return Samples.of((gold == null ? input : gold).sentences(), mostSentences);
        }
        return Samples.of(
                (tag || study.taggingOperations() == 0 ? study.tagged() : study.choice()).all(), mostSentences);
    }

    private static List<Ensemble> joined(List<Ensemble> first, List<Ensemble> second) {
        List<Ensemble> all = new ArrayList<>(first);
        all.addAll(second);
        return all;
    }
}
