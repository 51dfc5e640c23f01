package dev.referent.metrics;

import dev.referent.tensor.LinearAlgebra;
import dev.referent.tensor.Matrix;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The assignments of {@link Centroids}, for many centroids in many dimensions. A matrix product rules out the far
 * centroids. Its rounding could decide a tie, so the distances of the rest are summed as {@code Centroids} sums them.
 */
final class NearestByProducts {
    private static final int BLOCK = 256;
    private static final int LEAST_DIMENSIONS = 16;
    private static final int LEAST_COORDINATES = 20_000;

    /** For each dimension, more than the rounding of a squared distance as a share of the squared lengths. */
    private static final double ROUNDING = 1e-14;

    private final Matrix centroids; // [entity, dimension]
    private final double[] squaredLengths;
    private final double longest;

    /** @param coordinates [dimension][entity] */
    NearestByProducts(double[][] coordinates) {
        centroids = Matrix.zeros(coordinates[0].length, coordinates.length);
        for (int c = 0; c < centroids.columns(); c++) {
            for (int e = 0; e < centroids.rows(); e++) {
                centroids.set(e, c, coordinates[c][e]);
            }
        }
        squaredLengths = IntStream.range(0, centroids.rows())
                .mapToDouble(e -> squaredLength(centroids.row(e)))
                .toArray();
        longest = Arrays.stream(squaredLengths).max().orElseThrow();
    }

    static boolean pays(Matrix points, int entities) {
        return points.rows() >= BLOCK
                && points.columns() >= LEAST_DIMENSIONS
                && (long) points.columns() * entities >= LEAST_COORDINATES;
    }

    /** For each row, the first centroid that ties with its nearest. */
    int[] of(Matrix points) {
        int[] nearest = new int[points.rows()];
        for (int from = 0; from < nearest.length; from += BLOCK) {
            Matrix block = points.pick(IntStream.range(from, Math.min(from + BLOCK, nearest.length))
                    .toArray());
            Matrix products = LinearAlgebra.timesTranspose(block, centroids);
            for (int r = 0; r < block.rows(); r++) {
                nearest[from + r] = nearest(block.row(r), products.row(r));
            }
        }
        return nearest;
    }

    /** Overwrites the point's products with its distances. */
    private int nearest(double[] point, double[] values) {
        double least = Double.POSITIVE_INFINITY;
        for (int e = 0; e < values.length; e++) {
            values[e] = squaredLengths[e] - 2 * values[e]; // the squared distance, less the point's squared length
            if (values[e] < least) {
                least = values[e];
            }
        }
        double limit = least + Centroids.TIE + ROUNDING * point.length * (squaredLength(point) + longest);
        for (int e = 0; e < values.length; e++) {
            values[e] = values[e] <= limit ? squaredDistance(point, e) : Double.POSITIVE_INFINITY;
        }
        return Centroids.firstOfLeast(values);
    }

    private double squaredDistance(double[] point, int entity) {
        double sum = 0;
        for (int c = 0; c < point.length; c++) {
            double difference = point[c] - centroids.get(entity, c);
            sum += difference * difference;
        }
        return sum;
    }

    private static double squaredLength(double[] vector) {
        return Arrays.stream(vector).map(x -> x * x).sum();
    }
}
