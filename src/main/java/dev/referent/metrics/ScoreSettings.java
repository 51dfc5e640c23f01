package dev.referent.metrics;

import dev.referent.base.UserException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The choices that change a score or an assignment, but not a vector.
 *
 * @param minMentions an entity is scored once it has this many mentions
 * @param dimensions the most dimensions that the projection keeps
 * @param assignLayer where arriving mentions are assigned; null for the advised layer
 */
public record ScoreSettings(
        int minMentions,
        int dimensions,
        Folds folds,
        @Nullable Integer assignLayer) {
    public static final ScoreSettings DEFAULT = new ScoreSettings(5, 20, Folds.AUTO, null);

    /** Whether scores that were worked out with those settings hold for these. */
    public boolean scoresLike(ScoreSettings other) {
        return equals(other.withAssignLayer(assignLayer));
    }

    public ScoreSettings withAssignLayer(@Nullable Integer layer) {
        return new ScoreSettings(minMentions, dimensions, folds, layer);
    }

    /** Returns these settings. */
    public ScoreSettings requireAssignLayerAmong(List<Integer> layers) {
        if (assignLayer != null && !layers.contains(assignLayer)) {
            throw new UserException("--assign-layer " + assignLayer + " is not among the run's layers, " + layers
                    + ". Pass one of them, or leave the flag out for the advised layer.");
        }
        return this;
    }
}
