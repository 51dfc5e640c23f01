package dev.referent.metrics;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One layer's score on arriving mentions, each assigned before it is learned. The centroids follow every mention; the
 * projection changes when {@link #refit} is called. Not thread-safe.
 */
public final class LiveScore {
    public static final int WINDOW = 1000;

    private record Assignment(String entity, String cluster) {}

    private record Fit(Projection projection, MovingCentroids centroids) {}

    private final Deque<Assignment> window = new ArrayDeque<>();
    private @Nullable Fit fit;

    /** Takes a newer projection, and the centroids of the current sums in it. */
    public void refit(Projection projection, Moments current) {
        fit = new Fit(projection, MovingCentroids.of(projection, current));
    }

    /** Empty without a projection and two centroids. Neither the score nor the centroids change. */
    public Optional<MovingCentroids.Nearest> nearest(float[] vector) {
        return fit == null || fit.centroids.size() < 2
                ? Optional.empty()
                : Optional.of(fit.centroids.nearest(fit.projection.apply(vector)));
    }

    /** Assigns a mention of a scored entity. Before the first projection there is nothing to assign it with. */
    public void observe(String entity, float[] vector) {
        nearest(vector).ifPresent(nearest -> window.addLast(new Assignment(entity, nearest.entity())));
        if (window.size() > WINDOW) {
            window.removeFirst();
        }
    }

    /** Moves the entity's centroid for a mention that is learned (sign 1) or forgotten (sign -1). */
    public void update(String entity, float[] vector, int sign) {
        if (fit != null) {
            fit.centroids.update(entity, fit.projection.apply(vector), sign);
        }
    }

    /** The assignments in the window. */
    public int size() {
        return window.size();
    }

    public Optional<Agreement> agreement() {
        if (window.isEmpty()) {
            return Optional.empty();
        }
        Map<String, Integer> numbers = new HashMap<>();
        int[] gold = new int[window.size()];
        int[] cluster = new int[window.size()];
        int i = 0;
        for (Assignment assignment : window) {
            gold[i] = numbers.computeIfAbsent(assignment.entity(), unused -> numbers.size());
            cluster[i++] = numbers.computeIfAbsent(assignment.cluster(), unused -> numbers.size());
        }
        return Optional.of(Agreement.of(gold, cluster));
    }
}
