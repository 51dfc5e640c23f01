package dev.referent.entityuse.finetune;

import dev.referent.model.train.Score;
import java.util.List;

/**
 * One trained model.
 *
 * @param folder its name, beside {@code finetune.json}
 * @param steps how many were taken
 * @param bestStep the one whose weights were kept
 * @param seconds without the work that interruptions lost
 */
public record SeedResult(
        int seed,
        String folder,
        int steps,
        int bestStep,
        boolean stoppedEarly,
        double seconds,
        Score test,
        List<LearningCurve.Point> curve) {}
