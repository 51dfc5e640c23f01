package dev.referent.entityuse.finetune;

import dev.referent.model.train.Objective;
import org.jspecify.annotations.Nullable;

/**
 * What to train, and for how long.
 *
 * @param scratch whether to start from random weights, and not from the pretrained ones
 * @param seeds how many models to train; they are numbered from 1
 * @param learningRate the peak, at the end of the warm-up
 * @param warmup in steps; null for a tenth of them
 * @param evaluateEvery in steps; null for half an epoch, and at most 500
 * @param patience how many evaluations in a row may fail to improve
 * @param maxTokens how much of a text is read, special tokens included
 * @param maxTrain the most texts of that split, like the next two; null for all
 * @param saveEvery the most seconds of work that an interruption may cost
 */
public record FinetuneSettings(
        Objective task,
        boolean scratch,
        int seeds,
        int epochs,
        int batch,
        double learningRate,
        @Nullable Integer warmup,
        @Nullable Integer evaluateEvery,
        int patience,
        int maxTokens,
        @Nullable Integer maxTrain,
        @Nullable Integer maxValidation,
        @Nullable Integer maxTest,
        int saveEvery) {
    private static final int SAVE_EVERY = 120;

    /** For a few thousand short texts. */
    public static FinetuneSettings small(Objective task, boolean scratch) {
        return new FinetuneSettings(
                task,
                scratch,
                3,
                scratch ? 10 : 3,
                16,
                scratch ? 1e-4 : 5e-5,
                null,
                null,
                3,
                128,
                null,
                null,
                null,
                SAVE_EVERY);
    }

    /** Section 4.1 of Schouten, Bloem and Vossen. It gives no number of epochs and no length, so those are ours. */
    public static FinetuneSettings paper(Objective task, boolean scratch) {
        return new FinetuneSettings(task, scratch, 7, 20, 72, 5e-4, 2000, 500, 5, 512, null, null, null, SAVE_EVERY);
    }
}
