package dev.referent.app;

import dev.referent.base.Progress;
import dev.referent.base.UserException;
import dev.referent.corpus.read.InputFiles;
import dev.referent.entityuse.Ensemble;
import dev.referent.entityuse.WeightOrigin;
import dev.referent.entityuse.finetune.FinetuneResult;
import dev.referent.model.ModelSpec;
import dev.referent.model.Task;
import dev.referent.model.hub.ModelFiles;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** Finds the models that a user names: on the hub, in a folder, or among the seeds of a fine-tuning. */
public final class ModelLookup {
    private ModelLookup() {}

    public static ModelFiles files(String nameOrFolder, Progress progress) {
        return ModelFiles.open(nameOrFolder, System.getenv(), progress);
    }

    /** Each is a folder that {@link FinetuneJob} wrote, one model, or several seeds of one with commas between. */
    static List<Ensemble> ensembles(List<String> models, Progress progress) {
        return models.stream().distinct().map(model -> open(model, progress)).toList();
    }

    /** Models that were trained elsewhere. */
    static Ensemble of(List<ModelFiles> members) {
        ModelSpec spec = ModelSpec.of(members.get(0));
        boolean tuned = spec.task() == Task.CLASSIFICATION || spec.task() == Task.TAGGING;
        return new Ensemble(
                names(members),
                tuned ? WeightOrigin.FINE_TUNED : WeightOrigin.PRETRAINED,
                members,
                spec.positions(),
                null);
    }

    static boolean isFinetuning(Path folder) {
        return Files.isRegularFile(folder.resolve("finetune.json"));
    }

    static Ensemble ofFinetuning(Path folder, Progress progress) {
        List<Path> seeds = FinetuneResult.read(folder).folders(folder);
        return trained(
                InputFiles.name(folder),
                seeds.stream().map(seed -> files(seed.toString(), progress)).toList(),
                folder);
    }

    private static Ensemble open(String model, Progress progress) {
        boolean folder = new File(model).isDirectory();
        if (folder && isFinetuning(Path.of(model))) {
            return ofFinetuning(Path.of(model), progress);
        }
        if (folder && new File(model, ".training").isDirectory()) {
            throw new UserException("The fine-tuning in " + model + " is not finished. Repeat its command to go on.");
        }
        List<String> names = folder ? List.of(model) : List.of(model.split(",", -1));
        List<ModelFiles> members =
                names.stream().map(name -> files(name, progress)).toList();
        // Some seeds of a fine-tuning must be kept from its training texts, just as all of them are.
        File above = new File(names.get(0), "..");
        return above.isDirectory() && new File(names.get(0), "training.json").isFile() && isFinetuning(above.toPath())
                ? trained(InputFiles.name(above.toPath()) + "/" + names(members), members, above.toPath())
                : of(members);
    }

    private static Ensemble trained(String name, List<ModelFiles> members, Path folder) {
        FinetuneResult result = FinetuneResult.read(folder);
        WeightOrigin training = result.settings().scratch() ? WeightOrigin.FROM_SCRATCH : WeightOrigin.FINE_TUNED;
        return new Ensemble(name, training, members, result.settings().maxTokens(), folder);
    }

    private static String names(List<ModelFiles> members) {
        return members.stream().map(ModelFiles::name).collect(Collectors.joining(", "));
    }
}
