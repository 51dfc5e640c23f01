package dev.referent.cli;

import java.util.List;
import picocli.CommandLine.Option;

/** The {@code --model} of {@code probe} and {@code substitute}. */
final class EnsembleOption {
    @Option(
            names = "--model",
            paramLabel = "NAME",
            defaultValue = TrainingOptions.DEFAULT_MODEL,
            description = "A folder that finetune wrote, a hub name or a model's folder, or several seeds of one"
                    + " model with commas between. Repeat it to compare. Default: " + TrainingOptions.DEFAULT_MODEL
                    + ".")
    private List<String> models;

    List<String> names() {
        return models;
    }
}
