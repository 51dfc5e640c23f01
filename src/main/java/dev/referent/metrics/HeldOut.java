package dev.referent.metrics;

import java.util.Optional;

/** Assigns each fold with a projection and centroids that were fitted on the other folds. */
public final class HeldOut {
    private HeldOut() {}

    /**
     * Each mention's held-out entity; empty where all mentions lie in one fold.
     *
     * @param moments the sums of all the labelled mentions
     */
    public static Optional<int[]> assign(Labels labels, Vectors vectors, Moments moments, int dimensions) {
        int[] folds = labels.folds();
        if (folds.length < 2) {
            return Optional.empty();
        }
        int[] cluster = new int[labels.size()];
        for (int fold : folds) {
            int[] held = labels.where(i -> labels.mention(i).fold() == fold);
            Moments training = moments.without(labels, held, vectors);
            Projection projection = Lda.fit(training, dimensions);
            int[] assigned = Centroids.of(training, projection, labels).assign(projection.apply(labels, held, vectors));
            for (int i = 0; i < held.length; i++) {
                cluster[held[i]] = assigned[i];
            }
        }
        return Optional.of(cluster);
    }
}
