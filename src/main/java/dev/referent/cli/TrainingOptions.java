package dev.referent.cli;

import static java.util.Objects.requireNonNullElse;

import dev.referent.entityuse.finetune.FinetuneSettings;
import dev.referent.model.train.Objective;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The flags that say how to train. Each overrides the preset. */
final class TrainingOptions {
    static final String DEFAULT_MODEL = "distilbert/distilbert-base-uncased";

    /** The two special tokens, and one of the text. */
    private static final int LEAST_TOKENS = 3;

    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    @Option(
            names = "--preset",
            paramLabel = "small|paper",
            description = "Default: small, whose values follow. paper: 7 seeds, batch 72, rate 5e-4, warm-up 2000,"
                    + " evaluation every 500, patience 5, 512 tokens, 20 epochs.")
    private String preset = "small";

    @Option(
            names = "--seeds",
            paramLabel = "N",
            converter = Converters.Positive.class,
            description = "How many models to train. Default: 3.")
    private @Nullable Integer seeds;

    @Option(
            names = "--epochs",
            paramLabel = "N",
            converter = Converters.Positive.class,
            description = "The most passes over the texts. Default: 3, or 10 from scratch.")
    private @Nullable Integer epochs;

    @Option(
            names = "--batch",
            paramLabel = "N",
            converter = Converters.Positive.class,
            description = "The texts of one step. Default: 16.")
    private @Nullable Integer batch;

    @Option(names = "--learning-rate", paramLabel = "X", description = "The peak. Default: 5e-5, or 1e-4 from scratch.")
    private @Nullable Double learningRate;

    @Option(names = "--warmup", paramLabel = "STEPS", description = "Default: a tenth of the steps.")
    private @Nullable Integer warmup;

    @Option(
            names = "--evaluate-every",
            paramLabel = "STEPS",
            converter = Converters.Positive.class,
            description = "Default: half an epoch, and at most 500.")
    private @Nullable Integer evaluateEvery;

    @Option(
            names = "--patience",
            paramLabel = "N",
            converter = Converters.Positive.class,
            description = "Stop after this many evaluations without a gain. Default: 3.")
    private @Nullable Integer patience;

    @Option(
            names = "--max-tokens",
            paramLabel = "N",
            converter = Converters.Positive.class,
            description = "Read this much of a text. Default: 128.")
    private @Nullable Integer maxTokens;

    @Option(
            names = "--max-train",
            paramLabel = "N",
            converter = Converters.Positive.class,
            description = "The most texts to train on. Default: 80%% of them.")
    private @Nullable Integer maxTrain;

    @Option(
            names = "--max-validation",
            paramLabel = "N",
            converter = Converters.Positive.class,
            description = "The most texts to choose the best step by. Default: 10%%.")
    private @Nullable Integer maxValidation;

    @Option(
            names = "--max-test",
            paramLabel = "N",
            converter = Converters.Positive.class,
            description = "The most texts to score at the end. Default: 10%%.")
    private @Nullable Integer maxTest;

    @Option(
            names = "--save-every",
            paramLabel = "SECONDS",
            description = "How often to save the state for resuming. Default: 120.")
    private @Nullable Integer saveEvery;

    FinetuneSettings settings(Objective task, boolean scratch) {
        require(List.of("small", "paper").contains(preset), "--preset is small or paper.");
        require(
                learningRate == null || (learningRate > 0 && learningRate < 1),
                "--learning-rate lies between 0 and 1, such as 5e-5.");
        require(warmup == null || warmup >= 0, "--warmup is 0 or more.");
        require(saveEvery == null || saveEvery >= 0, "--save-every is 0 or more.");
        require(maxTokens == null || maxTokens >= LEAST_TOKENS, "--max-tokens is " + LEAST_TOKENS + " or more.");
        FinetuneSettings usual =
                preset.equals("paper") ? FinetuneSettings.paper(task, scratch) : FinetuneSettings.small(task, scratch);
        return new FinetuneSettings(
                task,
                scratch,
                requireNonNullElse(seeds, usual.seeds()),
                requireNonNullElse(epochs, usual.epochs()),
                requireNonNullElse(batch, usual.batch()),
                requireNonNullElse(learningRate, usual.learningRate()),
                warmup != null ? warmup : usual.warmup(),
                evaluateEvery != null ? evaluateEvery : usual.evaluateEvery(),
                requireNonNullElse(patience, usual.patience()),
                requireNonNullElse(maxTokens, usual.maxTokens()),
                maxTrain,
                maxValidation,
                maxTest,
                requireNonNullElse(saveEvery, usual.saveEvery()));
    }

    private void require(boolean holds, String message) {
        if (!holds) {
            throw new ParameterException(spec.commandLine(), message);
        }
    }
}
