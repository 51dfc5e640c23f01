package dev.referent.metrics;

import dev.referent.tensor.LeastProducts;
import dev.referent.tensor.Matrix;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The assignments of {@link Centroids}, for many centroids. A float32 product estimates every squared distance, and
 * rules out whole groups of centroids. It decides nothing: the rest get their float64 distances and the tie rule.
 *
 * <p>In k dimensions, with x and c taken about the centroids' mean, the estimate is (x, |x|², 1) · (-2c, 1, |c|²).
 * Rounding its inputs and summing them in any order errs by at most about (k + 4) 2^-24 (|x| + |c|)². Since |c| is at
 * most |x| + d, that is under {@code rounding} (4|x|² + d²), whatever the other centroids are.
 */
final class NearestByProducts {
    private static final int GROUP = LeastProducts.GROUP;
    private static final int BLOCK = 1024;
    private static final long LEAST_WORK = 1_000_000;

    /** Squared lengths up to this cannot overflow a float32 in the product. */
    private static final double LONGEST = 1e36;

    private final Matrix centroids; // [place, dimension]
    private final int width; // of a factor
    private final int groups;
    private final double[] centre;
    private final float[] factors; // [place, width]
    private final double rounding;
    private final int[] candidates;
    private final double[] squares; // of the candidates
    private boolean overflows;

    NearestByProducts(Matrix centroids) {
        this.centroids = centroids;
        int k = centroids.columns();
        width = k + 2;
        groups = (centroids.rows() + GROUP - 1) / GROUP;
        rounding = (k + 4) * 0x1p-22; // twice what the bound needs, which covers its second order and float64's own
        centre = new double[k];
        for (int i = 0; i < centroids.values().length; i++) {
            centre[i % k] += centroids.values()[i] / centroids.rows();
        }
        factors = new float[centroids.rows() * width];
        for (int place = 0; place < centroids.rows(); place++) {
            double length = centred(centroids, place, -2, factors, place * width);
            factors[place * width + k] = 1;
            factors[place * width + k + 1] = (float) length;
            overflows |= length > LONGEST;
        }
        candidates = new int[centroids.rows()];
        squares = new double[centroids.rows()];
    }

    static boolean pays(Matrix points, int entities) {
        return entities > 2 * GROUP && points.rows() >= 64 && (long) points.values().length * entities >= LEAST_WORK;
    }

    /** For each of these rows, sets {@code nearest[row]} to the first centroid that ties with its nearest. */
    void find(Matrix points, int[] rows, int[] nearest) {
        estimate(points, rows, (row, estimates, at, slack) -> {
            float least = Float.POSITIVE_INFINITY;
            for (int g = 0; g < groups; g++) {
                if (estimates[at + g] < least) {
                    least = estimates[at + g];
                }
            }
            // The least estimate may be too low, and that of a centroid that ties with the nearest too high.
            float limit = Math.nextUp((float) ((Math.max(0, least) + Centroids.TIE + 2 * slack) * (1 + 4 * rounding)));
            int count = 0;
            for (int g = 0; g < groups; g++) {
                if (estimates[at + g] <= limit) {
                    count = measure(points, row, g, count);
                }
            }
            nearest[row] = candidates[Centroids.firstOfLeast(squares, count)];
        });
    }

    /** For each centroid, a squared distance under which a point has no other centroid nearer, or tied. */
    double[] safeSquaredRadii() {
        double[] safe = new double[centroids.rows()];
        estimate(centroids, IntStream.range(0, safe.length).toArray(), (place, estimates, at, slack) -> {
            int count = measure(centroids, place, place / GROUP, 0);
            squares[place % GROUP] = Double.POSITIVE_INFINITY;
            double next = Centroids.least(squares, count);
            for (int g = 0; g < groups; g++) {
                if (g != place / GROUP && estimates[at + g] - slack < next) {
                    next = estimates[at + g] - slack;
                }
            }
            // With the next centroid D away, a point at r is safe while (D - r)² > r² + TIE.
            next *= 1 - 2 * rounding;
            safe[place] = next > Centroids.TIE ? (next - Centroids.TIE) * (1 - Centroids.TIE / next) / 4 : 0;
        });
        return safe;
    }

    private interface Estimates {
        /** The row has an estimate for each group from {@code at} on, within {@code slack + rounding * d²}. */
        void use(int row, float[] estimates, int at, double slack);
    }

    private void estimate(Matrix points, int[] rows, Estimates user) {
        float[] block = new float[BLOCK * width];
        float[] estimates = new float[BLOCK * groups];
        double[] lengths = new double[BLOCK];
        try (LeastProducts products = new LeastProducts(factors, width)) {
            for (int from = 0; from < rows.length; from += BLOCK) {
                int count = Math.min(BLOCK, rows.length - from);
                for (int i = 0; i < count; i++) {
                    lengths[i] = centred(points, rows[from + i], 1, block, i * width);
                    block[i * width + width - 2] = (float) lengths[i];
                    block[i * width + width - 1] = 1;
                }
                products.compute(block, count, estimates);
                for (int i = 0; i < count; i++) {
                    if (overflows || lengths[i] > LONGEST) {
                        Arrays.fill(estimates, i * groups, (i + 1) * groups, 0); // which rules nothing out
                    }
                    user.use(rows[from + i], estimates, i * groups, 4 * rounding * lengths[i]);
                }
            }
        }
    }

    /** Appends a group to the {@code count} candidates, and returns their new count. */
    private int measure(Matrix points, int row, int group, int count) {
        int first = group * GROUP;
        int size = Math.min(GROUP, centroids.rows() - first);
        for (int i = 0; i < size; i++) {
            candidates[count + i] = first + i;
        }
        Distances.squared(points, row, centroids, first, size, squares, count);
        return count + size;
    }

    /** Writes a multiple of the row less the centre, and returns the squared length of that difference. */
    private double centred(Matrix matrix, int row, int multiple, float[] into, int at) {
        double length = 0;
        for (int c = 0; c < centre.length; c++) {
            double x = matrix.get(row, c) - centre[c];
            into[at + c] = (float) (multiple * x);
            length += x * x;
        }
        return length;
    }
}
