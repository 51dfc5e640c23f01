package dev.referent.metrics;

import dev.referent.base.Texts;
import dev.referent.tensor.Matrix;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The centroids of entities in one projection, which follow mentions that are learned or forgotten. Not thread-safe. */
public final class MovingCentroids {
    /** The two entities that the tie rule puts first, with their Euclidean distances. */
    public record Nearest(String entity, double distance, String runnerUp, double runnerUpDistance) {}

    private static final class Sum {
        final double[] values;
        int count;

        Sum(int dimensions) {
            values = new double[dimensions];
        }
    }

    private final int dimensions;
    private final Map<String, Sum> sums = new HashMap<>();
    private List<String> ids = List.of(); // by number; empty once an entity has come or gone
    private @Nullable Centroids current;

    public MovingCentroids(int dimensions) {
        this.dimensions = dimensions;
    }

    /** From a point for each mention. */
    public static MovingCentroids of(Labels labels, Matrix points) {
        MovingCentroids centroids = new MovingCentroids(points.columns());
        for (int i = 0; i < labels.size(); i++) {
            centroids.update(labels.mention(i).entity(), points, i, 1);
        }
        return centroids;
    }

    public int size() {
        return sums.size();
    }

    /** Learns a row of the points (sign 1) or forgets it (sign -1). An entity leaves with its last. */
    public void update(String entity, Matrix points, int row, int sign) {
        int before = size();
        Sum sum = sums.computeIfAbsent(entity, unused -> new Sum(dimensions));
        for (int c = 0; c < dimensions; c++) {
            sum.values[c] += sign * points.get(row, c);
        }
        sum.count += sign;
        if (sum.count == 0) {
            sums.remove(entity);
        }
        ids = size() == before ? ids : List.of();
        current = null;
    }

    /** The nearest entity of each row. There must be a centroid. */
    public List<String> assign(Matrix points) {
        return Arrays.stream(centroids().assign(points))
                .mapToObj(entity -> ids.get(entity))
                .toList();
    }

    /** The nearest two of each row. There must be two centroids. */
    public List<Nearest> nearestTwo(Matrix points) {
        Centroids centroids = centroids();
        int[] first = centroids.assign(points);
        return IntStream.range(0, first.length)
                .mapToObj(r -> {
                    int second = centroids.nearestOther(points, r, first[r]);
                    return new Nearest(
                            ids.get(first[r]),
                            centroids.distance(points, r, first[r]),
                            ids.get(second),
                            centroids.distance(points, r, second));
                })
                .toList();
    }

    private Centroids centroids() {
        if (current == null) {
            ids = ids.isEmpty()
                    ? sums.keySet().stream().sorted(Texts.BY_CODE_POINT).toList()
                    : ids;
            Matrix values = Matrix.zeros(size(), dimensions);
            long[] counts = new long[size()];
            for (int entity = 0; entity < counts.length; entity++) {
                Sum sum = Objects.requireNonNull(sums.get(ids.get(entity)));
                System.arraycopy(sum.values, 0, values.values(), entity * dimensions, dimensions);
                counts[entity] = sum.count;
            }
            current = Centroids.ofSums(values, counts);
        }
        return current;
    }
}
