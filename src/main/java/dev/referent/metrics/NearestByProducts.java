package dev.referent.metrics;

import dev.referent.tensor.Matrix;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The assignments of {@link Centroids}, for many centroids. {@link DistanceEstimates} rules out whole groups of them,
 * and decides nothing: the rest get their float64 distances and the tie rule. Not thread-safe.
 */
final class NearestByProducts implements AutoCloseable {
    private static final int GROUP = DistanceEstimates.GROUP;
    private static final int BLOCK = DistanceEstimates.BLOCK;
    private static final long LEAST_WORK = 1_000_000;

    private final Matrix centroids; // [place, dimension]
    private final DistanceEstimates estimates;
    private final double[] squares;
    private final int[][] candidates; // [point]: its groups, ascending

    NearestByProducts(Matrix centroids) {
        this.centroids = centroids;
        squares = new double[centroids.rows()];
        candidates = new int[BLOCK][(centroids.rows() + GROUP - 1) / GROUP];
        estimates = new DistanceEstimates(centroids);
    }

    static boolean pays(Matrix points, int entities) {
        return entities > 2 * GROUP && points.rows() >= 64 && (long) points.values().length * entities >= LEAST_WORK;
    }

    /** For each of these rows, sets {@code nearest[row]} to the first centroid that ties with its nearest. */
    void find(Matrix points, int[] rows, int[] nearest) {
        for (int from = 0; from < rows.length; from += BLOCK) {
            int[] block = Arrays.copyOfRange(rows, from, Math.min(from + BLOCK, rows.length));
            int[] counts = shortlist(estimates.of(points, block), block.length);
            for (int i = 0; i < block.length; i++) {
                int measured = 0;
                for (int g = 0; g < counts[i]; g++) {
                    measured += measure(points, block[i], candidates[i][g], measured);
                }
                int first = Centroids.firstOfLeast(squares, measured);
                nearest[block[i]] = candidates[i][first / GROUP] * GROUP + first % GROUP;
            }
        }
    }

    /** For each centroid, a squared distance under which a point has no other centroid nearer, or tied. */
    double[] safeSquaredRadii() {
        double[] safe = new double[centroids.rows()];
        for (int from = 0; from < safe.length; from += BLOCK) {
            int[] block =
                    IntStream.range(from, Math.min(from + BLOCK, safe.length)).toArray();
            float[][] groups = estimates.of(centroids, block);
            for (int i = 0; i < block.length; i++) {
                groups[block[i] / GROUP][i] = Float.POSITIVE_INFINITY; // it holds the centroid itself
            }
            float[] least = least(groups);
            for (int i = 0; i < block.length; i++) {
                int measured = measure(centroids, block[i], block[i] / GROUP, 0);
                squares[block[i] % GROUP] = Double.POSITIVE_INFINITY;
                safe[block[i]] = safe(Math.min(Centroids.least(squares, measured), estimates.atLeast(i, least[i])));
            }
        }
        return safe;
    }

    /** With the next centroid D away, a point at r is safe while (D - r)² > r² + TIE. */
    private static double safe(double squaredGap) {
        double gap = squaredGap * (1 - 1e-6); // far more than float64 rounds by
        return gap > Centroids.TIE ? (gap - Centroids.TIE) * (1 - Centroids.TIE / gap) / 4 : 0;
    }

    /** Fills the candidates, and returns how many each point has. */
    private int[] shortlist(float[][] groups, int points) {
        float[] limits = least(groups);
        for (int i = 0; i < points; i++) {
            limits[i] = estimates.tieLimit(i, limits[i]);
        }
        int[] counts = new int[points];
        for (int g = 0; g < groups.length; g++) {
            float[] group = groups[g];
            for (int i = 0; i < points; i++) {
                if (group[i] <= limits[i]) {
                    candidates[i][counts[i]++] = g;
                }
            }
        }
        return counts;
    }

    private static float[] least(float[][] groups) {
        float[] least = groups[0].clone();
        for (float[] group : groups) {
            for (int i = 0; i < BLOCK; i++) {
                least[i] = Math.min(least[i], group[i]);
            }
        }
        return least;
    }

    /** Writes a group's squared distances from {@code at} on, and returns its size. */
    private int measure(Matrix points, int row, int group, int at) {
        int size = Math.min(GROUP, centroids.rows() - group * GROUP);
        Distances.squared(points, row, centroids, group * GROUP, size, squares, at);
        return size;
    }

    @Override
    public void close() {
        estimates.close();
    }
}
