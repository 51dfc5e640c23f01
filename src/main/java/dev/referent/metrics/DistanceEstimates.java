package dev.referent.metrics;

import dev.referent.tensor.LeastProducts;
import dev.referent.tensor.Matrix;
import java.util.Arrays;

/**
 * Float32 estimates of the least squared distance from each of a block of points to each group of centroids, with
 * bounds on their error. Not thread-safe.
 *
 * <p>In k dimensions, with x and c taken about the centroids' mean, the estimate of d² is (x, |x|², 1) · (-2c, 1, |c|²).
 * Rounding its inputs and summing them in any order errs by at most about (k + 4) 2^-24 (|x| + |c|)². Since |c| is at
 * most |x| + d, that is under {@code rounding} (4|x|² + d²), however far out other centroids lie.
 */
final class DistanceEstimates implements AutoCloseable {
    static final int GROUP = LeastProducts.GROUP;
    static final int BLOCK = LeastProducts.BLOCK;

    /** Squared lengths up to this cannot overflow a float32 in the product. */
    private static final double LONGEST = 1e36;

    private final int k;
    private final double rounding;
    private final double[] centre;
    private final boolean overflows;
    private final LeastProducts products;
    private final float[] block; // [k + 2, point]
    private final float[][] estimates; // [group][point]
    private final double[] slack = new double[BLOCK]; // the part of a point's bound that does not depend on d

    DistanceEstimates(Matrix centroids) {
        k = centroids.columns();
        rounding = (k + 4) * 0x1p-22; // twice what the bound needs, which covers its second order and float64's own
        centre = new double[k];
        for (int i = 0; i < centroids.values().length; i++) {
            centre[i % k] += centroids.values()[i] / centroids.rows();
        }
        float[] factors = new float[centroids.rows() * (k + 2)];
        double longest = 0;
        for (int place = 0; place < centroids.rows(); place++) {
            int at = place * (k + 2);
            double length = writeCentred(centroids, place, -2, factors, at, 1);
            factors[at + k] = 1;
            factors[at + k + 1] = (float) length;
            longest = Math.max(longest, length);
        }
        overflows = longest > LONGEST;
        block = new float[(k + 2) * BLOCK];
        Arrays.fill(block, (k + 1) * BLOCK, block.length, 1);
        estimates = new float[(centroids.rows() + GROUP - 1) / GROUP][BLOCK];
        products = new LeastProducts(factors, k + 2);
    }

    /**
     * Estimates for up to {@link #BLOCK} rows, which are then the points 0, 1 and so on.
     *
     * @return [group][point], until the next call
     */
    float[][] of(Matrix points, int[] rows) {
        double[] lengths = new double[rows.length];
        for (int i = 0; i < rows.length; i++) {
            lengths[i] = writeCentred(points, rows[i], 1, block, i, BLOCK);
            block[k * BLOCK + i] = (float) lengths[i];
            slack[i] = 4 * rounding * lengths[i];
        }
        products.compute(block, estimates);
        for (int i = 0; i < rows.length; i++) {
            if (overflows || lengths[i] > LONGEST) {
                for (float[] group : estimates) {
                    group[i] = 0; // which rules nothing out
                }
            }
        }
        return estimates;
    }

    /** No centroid behind this estimate is nearer than this, squared. */
    double atLeast(int point, float estimate) {
        return (estimate - slack[point]) * (1 - 2 * rounding);
    }

    /**
     * No centroid that ties with the nearest has an estimate above this. The point's least estimate may be too low, and
     * that of the other too high.
     */
    float tieLimit(int point, float least) {
        return Math.nextUp((float) ((Math.max(0, least) + Centroids.TIE + 2 * slack[point]) * (1 + 4 * rounding)));
    }

    /** Writes a multiple of the row less the centre, and returns the squared length of that difference. */
    private double writeCentred(Matrix matrix, int row, int multiple, float[] into, int at, int stride) {
        double length = 0;
        for (int c = 0; c < k; c++) {
            double x = matrix.get(row, c) - centre[c];
            into[at + c * stride] = (float) (multiple * x);
            length += x * x;
        }
        return length;
    }

    @Override
    public void close() {
        products.close();
    }
}
