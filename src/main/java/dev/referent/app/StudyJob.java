package dev.referent.app;

import dev.referent.corpus.Sentence;
import dev.referent.entityuse.Ensemble;
import dev.referent.entityuse.finetune.FinetuneSettings;
import dev.referent.entityuse.finetune.Splits;
import dev.referent.entityuse.probe.ProbeResult;
import dev.referent.entityuse.probe.ProbeStudy;
import dev.referent.entityuse.substitution.SubstitutionResult;
import dev.referent.entityuse.substitution.SubstitutionStudy;
import dev.referent.entityuse.substitution.TopicLabels;
import dev.referent.model.Task;
import dev.referent.model.hub.ModelFiles;
import dev.referent.model.train.Objective;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks whether a model uses entities: tags, fine-tunes, substitutes and probes. */
public final class StudyJob {
    /**
     * The parts of the study.
     *
     * @param model the one to start from, on the hub or in a folder
     * @param finetunings one at least, by the name of its folder, and trained in the map's order
     * @param probe null for none
     * @param probeInput tagged sentences for the probe; null for the study's own input
     */
    public record Settings(
            String model,
            Map<String, FinetuneSettings> finetunings,
            SubstituteJob.Settings substitution,
            ProbeJob.@Nullable Settings probe,
            @Nullable StudyInput probeInput) {}

    private final StudyInput input;
    private final Settings settings;
    private final StudySetup setup;
    private final Ensemble pretrained;
    private final Map<String, FinetuneJob> finetunings = new LinkedHashMap<>();
    private final SubstitutionStudy substitution;

    /** The paper compares a fine-tuned masked LM with the one that it started from. */
    private final List<Ensemble> rivals;

    /** Finds the models and plans the work. It writes nothing. */
    public StudyJob(StudyInput input, Settings settings, StudySetup setup) {
        this.input = input;
        this.settings = settings;
        this.setup = setup;
        if (settings.probeInput() != null) {
            settings.probeInput().requireMentionsToProbe();
        }
        ModelFiles start = ModelLookup.files(settings.model(), setup.progress());
        pretrained = ModelLookup.of(List.of(start));
        settings.finetunings()
                .forEach((name, training) ->
                        finetunings.put(name, new FinetuneJob(input, start, training, setup.inSubfolder(name))));
        List<Splits> splits =
                finetunings.values().stream().map(job -> job.plan().splits()).toList();
        substitution = settings.substitution().study(input, splits, new TopicLabels(Map.of(), false), setup.context());
        rivals = settings.finetunings().values().stream()
                .filter(training ->
                        training.task() == Objective.MLM && pretrained.spec().task() == Task.MASKED_LM)
                .map(training -> pretrained.reading(training.maxTokens()))
                .limit(1)
                .toList();
    }

    /** Of the work that is left. */
    public Forecast forecast() {
        Forecast forecast = new Forecast(setup.compute()).add("tag", substitution.taggingOperations());
        finetunings.forEach((name, job) -> forecast.addSeconds("finetune " + name, job.secondsLeft()));
        forecast.add("substitute", substitution.operations(rivals) + sum(job -> job.operationsLeft(substitution)));
        if (settings.probe() != null) {
            ProbeStudy probe = settings.probe().study(sentencesToProbe(false), setup.context());
            forecast.add("probe", probe.operations(List.of(pretrained)) + sum(job -> job.operationsLeft(probe)));
        }
        return forecast;
    }

    /** Goes on from whatever the same job left in the setup's folder. */
    public void run(StudyListener listener) {
        setup.context().cache().create();
        substitution.requireNames();
        List<Ensemble> tuned = new ArrayList<>();
        finetunings.forEach((name, job) -> {
            setup.progress().note("Fine-tuning: " + name + ".");
            job.run(listener);
            tuned.add(job.models());
        });
        SubstitutionResult substituted = substitution.run(joined(tuned, rivals));
        listener.substituted(substituted);
        setup.write("substitute", input, substituted);
        if (settings.probe() != null) {
            ProbeResult probed = settings.probe()
                    .study(sentencesToProbe(true), setup.context())
                    .run(
                            joined(List.of(pretrained), tuned),
                            probesSilverMentions() ? List.of("The probe learned a tagger's mentions.") : List.of());
            listener.probed(probed);
            setup.write("probe", probeInput(), probed);
        }
    }

    /** A forecast must not start the tagger, so it takes the same texts without their mentions. */
    private List<Sentence> sentencesToProbe(boolean mayTag) {
        if (!probesSilverMentions()) {
            return probeInput().sentences();
        }
        return (mayTag || substitution.taggingOperations() == 0 ? substitution.tagged() : substitution.selection())
                .all();
    }

    private boolean probesSilverMentions() {
        return settings.probeInput() == null && substitution.tagging() != null;
    }

    private StudyInput probeInput() {
        return Objects.requireNonNullElse(settings.probeInput(), input);
    }

    private double sum(ToDoubleFunction<FinetuneJob> operations) {
        return finetunings.values().stream().mapToDouble(operations).sum();
    }

    private static List<Ensemble> joined(List<Ensemble> first, List<Ensemble> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
