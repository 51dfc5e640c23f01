package dev.referent.metrics;

import dev.referent.tensor.Matrix;
import java.util.Optional;

/** Assigns each fold with a projection and centroids that were fitted on the other folds. */
public final class HeldOut {
    private HeldOut() {}

    /** Learns from the training mentions, and returns an entity for each of the held ones. */
    @FunctionalInterface
    public interface Learner {
        int[] assign(int[] training, int[] held);
    }

    /**
     * Each mention's held-out entity; empty where all mentions lie in one fold.
     *
     * @param moments the sums of all the labelled mentions
     */
    public static Optional<int[]> assign(Labels labels, Vectors vectors, Moments moments, int dimensions) {
        return byFold(labels, (unused, held) -> {
            Moments training = moments.without(labels, held, vectors);
            Projection projection = Lda.fit(training, dimensions);
            return Centroids.of(training, projection, labels).assign(projection.apply(labels, held, vectors));
        });
    }

    /** The same for points that need no projection, a row for each mention. */
    public static Optional<int[]> assignPoints(Labels labels, Matrix points) {
        return byFold(
                labels,
                (training, held) -> Centroids.of(points.pick(training), Labels.pick(labels.gold(), training))
                        .assign(points.pick(held)));
    }

    /** The learner's answers for each fold in turn, pooled. */
    public static Optional<int[]> byFold(Labels labels, Learner learner) {
        int[] folds = labels.folds();
        if (folds.length < 2) {
            return Optional.empty();
        }
        int[] cluster = new int[labels.size()];
        for (int fold : folds) {
            int[] held = labels.where(i -> labels.mention(i).fold() == fold);
            int[] assigned = learner.assign(labels.where(i -> labels.mention(i).fold() != fold), held);
            for (int i = 0; i < held.length; i++) {
                cluster[held[i]] = assigned[i];
            }
        }
        return Optional.of(cluster);
    }
}
