package dev.referent.metrics;

import dev.referent.tensor.Matrix;
import java.util.Optional;

/** Assigns each fold with a projection and centroids that were fitted on the other folds. */
public final class HeldOut {
    private HeldOut() {}

    record Measured(int[] assigned, HeldOutDistances distances) {}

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
        return measure(labels, vectors, moments, dimensions).map(Measured::assigned);
    }

    /** The same, with the distances behind it. */
    static Optional<Measured> measure(Labels labels, Vectors vectors, Moments moments, int dimensions) {
        HeldOutDistances distances = new HeldOutDistances(new float[labels.size()], new float[labels.size()]);
        Learner learner = (unused, held) -> {
            Moments training = moments.without(labels, held, vectors);
            Projection projection = Lda.fit(training, dimensions);
            Centroids centroids = Centroids.of(training, projection, labels);
            Matrix points = projection.apply(labels, held, vectors);
            int[] own = Labels.pick(labels.gold(), held);
            int[] assigned = centroids.assign(points, own);
            for (int r = 0; r < held.length; r++) {
                distances.assigned()[held[r]] = (float) centroids.distance(points, r, assigned[r]);
                distances.own()[held[r]] = (float) centroids.distance(points, r, own[r]);
            }
            return assigned;
        };
        return byFold(labels, learner).map(assigned -> new Measured(assigned, distances));
    }

    /** The same for points that need no projection, a row for each mention. */
    public static Optional<int[]> assignPoints(Labels labels, Matrix points) {
        return byFold(
                labels,
                (training, held) -> Centroids.of(points.pick(training), Labels.pick(labels.gold(), training))
                        .assign(points.pick(held), Labels.pick(labels.gold(), held)));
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
