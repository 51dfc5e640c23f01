package dev.referent.scoring.layer;

import dev.referent.metrics.Difficulty;
import dev.referent.metrics.Evaluation;
import dev.referent.metrics.Labels;
import dev.referent.metrics.Projection;
import dev.referent.metrics.Vectors;
import org.jspecify.annotations.Nullable;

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
        Evaluation evaluation) {

    /** The held-out assignment of the mention in that row; null where it has none. The labels must be in row order. */
    public @Nullable String heldOutEntity(long row) {
        int[] heldOut = evaluation.heldOut();
        int low = 0;
        int high = labels.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (labels.mention(middle).row() < row) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return heldOut != null && low < labels.size() && labels.mention(low).row() == row
                ? labels.entities().get(heldOut[low])
                : null;
    }
}
