package dev.referent.study;

import dev.referent.metrics.Difficulty;
import dev.referent.metrics.Evaluation;
import dev.referent.metrics.Labels;
import dev.referent.metrics.Projection;
import dev.referent.metrics.Vectors;

/**
 * One layer's exact scores, with the mentions that they cover.
 *
 * @param layer the model's number for it
 * @param projection fitted on all of those mentions
 */
public record ScoredLayer(
        int layer,
        Labels labels,
        Difficulty difficulty,
        Vectors vectors,
        Projection projection,
        Evaluation evaluation) {}
