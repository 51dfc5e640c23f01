package dev.referent.cli;

import dev.referent.base.Progress;
import dev.referent.entityuse.Ensemble;
import dev.referent.entityuse.StudyContext;
import dev.referent.entityuse.finetune.Finetune;
import dev.referent.entityuse.finetune.FinetuneResult;
import dev.referent.entityuse.finetune.FinetuneSettings;
import dev.referent.entityuse.probe.ProbeStudy;
import dev.referent.entityuse.substitution.SubstitutionStudy;
import dev.referent.model.Task;
import dev.referent.model.hub.ModelFiles;
import dev.referent.model.train.Objective;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** One fine-tuning of {@code study}, in a folder of its own, and what is left to do for it. */
record Arm(StudyCommand.Part part, FinetuneSettings settings, ModelFiles start, Finetune job, Path folder) {
    static FinetuneSettings settings(StudyCommand.Part part, TrainingOptions training) {
        return training.settings(
                part == StudyCommand.Part.MLM ? Objective.MLM : Objective.TOPIC, part == StudyCommand.Part.SCRATCH);
    }

    static Arm plan(
            StudyCommand.Part part,
            TrainingOptions training,
            TextInput input,
            ModelFiles start,
            Path out,
            StudyContext workshop) {
        FinetuneSettings settings = settings(part, training);
        Finetune job = Finetune.plan(
                input.sentences(), start, settings, workshop.compute().device(), workshop.progress());
        return new Arm(part, settings, start, job, out.resolve(part.toString()));
    }

    /** A seed that was stopped halfway counts in full. */
    double secondsLeft() {
        return seedsLeft() == 0 ? 0 : job.estimateSeconds() * seedsLeft() / settings.seeds();
    }

    double operationsLeft(SubstitutionStudy study) {
        Task task = settings.task() == Objective.MLM ? Task.MASKED_LM : Task.CLASSIFICATION;
        return isDone()
                ? study.operations(List.of(models()))
                : settings.seeds() * study.operations(start, task, settings.maxTokens());
    }

    double operationsLeft(ProbeStudy probe) {
        return isDone() ? probe.operations(models()) : settings.seeds() * probe.operations(start, 1);
    }

    Ensemble train(TextInput input, StudyOutput output, PrintWriter out, Progress progress) {
        progress.note("Fine-tuning: " + part + ".");
        FinetuneResult result = job.run(folder);
        StudyTables.print(result, out);
        output.write(folder, "finetune", input.corpus(), input.origin(), result, progress);
        return models();
    }

    private Ensemble models() {
        return Ensembles.ofFinetuning(folder, Progress.SILENT);
    }

    private boolean isDone() {
        return seedsLeft() == 0 && Ensembles.isFinetuning(folder);
    }

    private long seedsLeft() {
        return IntStream.rangeClosed(1, settings.seeds())
                .filter(seed -> !Files.exists(folder.resolve("seed-" + seed)))
                .count();
    }
}
