package dev.referent.metrics;

import dev.referent.corpus.Texts;
import java.util.ArrayDeque;
import java.util.Comparator;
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

    private static final Comparator<Map.Entry<String, Sum>> TIE_ORDER = Comparator.<Map.Entry<String, Sum>>comparingInt(
                    e -> -e.getValue().count())
            .thenComparing(Map.Entry::getKey, Texts.BY_CODE_POINT);

    private record Assignment(String entity, String cluster) {}

    private final Deque<Assignment> window = new ArrayDeque<>();
    private Map<String, Sum> centroids = new HashMap<>();
    private @Nullable Projection projection;

    /** Takes a newer projection, and the centroids of the current sums in it. */
    public void refit(Projection newProjection, Moments current) {
        projection = newProjection;
        centroids = newProjection.apply(current);
    }

    /** Assigns a mention of a scored entity. Before the first projection there is nothing to assign it with. */
    public void observe(String entity, float[] vector) {
        if (projection == null || centroids.size() < 2) {
            return;
        }
        window.addLast(new Assignment(entity, nearest(projection.apply(vector))));
        if (window.size() > WINDOW) {
            window.removeFirst();
        }
    }

    /** Moves the entity's centroid for a mention that is learned (sign 1) or forgotten (sign -1). */
    public void update(String entity, float[] vector, int sign) {
        if (projection != null) {
            Sum.update(centroids, entity, projection.apply(vector), sign);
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

    private String nearest(double[] point) {
        double least = centroids.values().stream()
                .mapToDouble(sum -> distance(point, sum))
                .min()
                .orElseThrow();
        return centroids.entrySet().stream()
                .filter(e -> distance(point, e.getValue()) <= least + Centroids.TIE)
                .min(TIE_ORDER)
                .orElseThrow()
                .getKey();
    }

    private static double distance(double[] point, Sum sum) {
        double squares = 0;
        for (int c = 0; c < point.length; c++) {
            double difference = point[c] - sum.mean(c);
            squares += difference * difference;
        }
        return squares;
    }
}
