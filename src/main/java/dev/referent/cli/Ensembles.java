package dev.referent.cli;

import dev.referent.corpus.Progress;
import dev.referent.model.ModelSpec;
import dev.referent.model.Task;
import dev.referent.model.hub.ModelFiles;
import dev.referent.study.use.Ensemble;
import dev.referent.study.use.Training;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Finds what {@code --model} names for a study. */
final class Ensembles {
    static final String DEFAULT_MODEL = "distilbert/distilbert-base-uncased";
    static final String HELP = "A folder that finetune wrote, a hub name or a model's folder, or several seeds of one"
            + " model with commas between. Repeat it to compare. Default: " + DEFAULT_MODEL + ".";

    private Ensembles() {}

    static ModelFiles files(String nameOrFolder, Progress progress) {
        return ModelFiles.open(nameOrFolder, System.getenv(), progress);
    }

    static List<Ensemble> open(List<String> models, Progress progress) {
        return models.stream().distinct().map(model -> open(model, progress)).toList();
    }

    private static Ensemble open(String model, Progress progress) {
        return of(Arrays.stream(model.split(",", -1)).map(name -> files(name, progress)).toList());
    }

    /** Models that were trained elsewhere. */
    static Ensemble of(List<ModelFiles> members) {
        ModelSpec spec = ModelSpec.of(members.get(0));
        boolean tuned = spec.task() == Task.CLASSIFICATION || spec.task() == Task.TAGGING;
        return new Ensemble(
                members.stream().map(ModelFiles::name).collect(Collectors.joining(", ")),
                tuned ? Training.FINE_TUNED : Training.PRETRAINED,
                members,
                spec.positions(),
                null);
    }
}
