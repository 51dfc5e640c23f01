package dev.referent.metrics;

import dev.referent.tensor.Matrix;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * The ranks of the Euclidean distances between pairs of points, which is all that RSA compares.
 *
 * @param centred for each pair, twice its mid-rank less twice the mean rank, which is a whole number
 */
public record DistanceRanks(int[] centred) {
    private static final int MOST_PAIRS = 2_000_000;
    private static final int PAIR_BITS = 21;
    private static final long SEED = 1;

    /** Distances are rounded to this many parts of the greatest, so that rounding errors do not break their ties. */
    private static final double STEPS = 1e10;

    /** Every pair of rows or, past the limit, a sample that depends only on their number. */
    public static DistanceRanks of(Matrix points) {
        double[] distances = distances(points);
        double greatest = Arrays.stream(distances).max().orElse(0);
        double scale = greatest > 0 ? STEPS / greatest : 0;
        long[] sorted = new long[distances.length]; // each distance above its pair's number
        Arrays.setAll(sorted, pair -> (Math.round(distances[pair] * scale) << PAIR_BITS) | pair);
        Arrays.sort(sorted);

        int[] centred = new int[sorted.length];
        int from = 0;
        for (int to = 1; to <= sorted.length; to++) {
            if (to == sorted.length || sorted[to] >> PAIR_BITS != sorted[from] >> PAIR_BITS) {
                for (int i = from; i < to; i++) {
                    centred[(int) (sorted[i] & ((1L << PAIR_BITS) - 1))] = from + to - sorted.length;
                }
                from = to;
            }
        }
        return new DistanceRanks(centred);
    }

    /** Spearman's correlation with other points of the same mentions; null where either side's distances all tie. */
    public @Nullable Double correlation(DistanceRanks other) {
        double both = 0;
        double here = 0;
        double there = 0;
        for (int pair = 0; pair < centred.length; pair++) {
            double a = centred[pair];
            double b = other.centred[pair];
            both += a * b;
            here += a * a;
            there += b * b;
        }
        return here == 0 || there == 0 ? null : Double.valueOf(both / Math.sqrt(here * there));
    }

    private static double[] distances(Matrix points) {
        int n = points.rows();
        long pairs = n * (n - 1L) / 2;
        double[] distances = new double[(int) Math.min(pairs, MOST_PAIRS)];
        if (pairs > MOST_PAIRS) {
            SplittableRandom random = new SplittableRandom(SEED);
            for (int pair = 0; pair < distances.length; pair++) {
                int i = random.nextInt(n);
                distances[pair] = distance(points, i, (i + 1 + random.nextInt(n - 1)) % n);
            }
        } else {
            int pair = 0;
            for (int i = 0; i < n; i++) {
                for (int j = 0; j < i; j++) {
                    distances[pair++] = distance(points, i, j);
                }
            }
        }
        return distances;
    }

    private static double distance(Matrix points, int i, int j) {
        double sum = 0;
        for (int c = 0; c < points.columns(); c++) {
            double difference = points.get(i, c) - points.get(j, c);
            sum += difference * difference;
        }
        return Math.sqrt(sum);
    }
}
