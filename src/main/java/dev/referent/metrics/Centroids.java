package dev.referent.metrics;

import dev.referent.tensor.Matrix;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The centroids of numbered entities in a projection, and the rule that assigns a mention to one of them. */
public final class Centroids {
    /** Squared distances within this of the least tie. */
    static final double TIE = 1e-4;

    /** In the order that wins ties: more mentions first, then the lower number. */
    private final int[] entities;

    private final double[][] coordinates; // [dimension][entity], so that the distance loop runs in SIMD

    private Centroids(Map<Integer, Sum> sums, int dimensions) {
        List<Map.Entry<Integer, Sum>> order = sums.entrySet().stream()
                .sorted(Comparator.<Map.Entry<Integer, Sum>>comparingInt(
                                e -> -e.getValue().count())
                        .thenComparing(Map.Entry::getKey))
                .toList();
        entities = order.stream().mapToInt(Map.Entry::getKey).toArray();
        coordinates = new double[dimensions][entities.length];
        for (int e = 0; e < entities.length; e++) {
            for (int c = 0; c < dimensions; c++) {
                coordinates[c][e] = order.get(e).getValue().mean(c);
            }
        }
    }

    /** From points that are projected already, a row for each element of {@code gold}. */
    public static Centroids of(Matrix points, int[] gold) {
        Map<Integer, Sum> sums = new HashMap<>();
        for (int r = 0; r < gold.length; r++) {
            Sum.update(sums, gold[r], points.row(r), 1);
        }
        return new Centroids(sums, points.columns());
    }

    /** From running sums, without reading a vector. */
    public static Centroids of(Moments moments, Projection projection, Labels labels) {
        Map<Integer, Sum> sums = new HashMap<>();
        projection.apply(moments).forEach((entity, sum) -> sums.put(labels.number(entity), sum));
        return new Centroids(sums, projection.dimensions());
    }

    /** The nearest entity of each row. */
    public int[] assign(Matrix points) {
        if (NearestByProducts.pays(points, entities.length)) {
            return Labels.pick(entities, new NearestByProducts(coordinates).of(points));
        }
        int[] nearest = new int[points.rows()];
        double[] distances = new double[entities.length];
        for (int r = 0; r < nearest.length; r++) {
            Arrays.fill(distances, 0);
            for (int c = 0; c < coordinates.length; c++) {
                addSquares(distances, coordinates[c], points.get(r, c));
            }
            nearest[r] = entities[firstOfLeast(distances)];
        }
        return nearest;
    }

    private static void addSquares(double[] distances, double[] coordinate, double x) {
        for (int e = 0; e < distances.length; e++) {
            double difference = x - coordinate[e];
            distances[e] += difference * difference;
        }
    }

    static int firstOfLeast(double[] distances) {
        double least = Double.POSITIVE_INFINITY;
        for (double distance : distances) {
            if (distance < least) {
                least = distance;
            }
        }
        int first = 0;
        while (distances[first] > least + TIE) {
            first++;
        }
        return first;
    }
}
