package dev.referent.metrics;

import dev.referent.tensor.LinearAlgebra;
import dev.referent.tensor.Matrix;
import java.util.Arrays;
import java.util.Collection;
import java.util.stream.IntStream;

/** Linear discriminants from running sums, with the within-entity correlations shrunk by the OAS rule. */
public final class Lda {
    private static final double LEAST_VARIANCE = 1e-8;
    private static final double LEAST_WITHIN = 1e-6;
    private static final double LEAST_SHRINKAGE = 1e-3;

    /** Beside the magnitude that it was computed from, a value this small is rounding. */
    private static final double ROUNDING = 1e-13;

    private Lda() {}

    public static Projection fit(Moments moments, int dimensions) {
        int entities = moments.sums().size();
        double[] mean = mean(moments);
        int[] columns = entities < 2 ? new int[0] : varyingColumns(moments, mean);
        int d = columns.length;
        if (d == 0) {
            return new Projection(moments.origin(), Matrix.zeros(moments.width(), 0)); // every distance ties
        }

        Matrix offsets = weightedOffsets(moments, mean, columns); // [d, entities]; B is its product with itself
        Matrix between = LinearAlgebra.timesTranspose(offsets, offsets);
        Matrix within = totalCovariance(moments, mean, columns);
        double[] scale = new double[d];
        for (int i = 0; i < d; i++) {
            double total = within.get(i, i);
            scale[i] = Math.sqrt(Math.max(total - between.get(i, i), LEAST_WITHIN * total));
        }
        toWithinCorrelation(within, between, scale);
        shrink(within, moments.count() - entities + 1);
        divideRows(offsets, scale);

        // With S = LL', the eigenvectors of B against S are L^-T times the left singular vectors of L^-1 offsets.
        Matrix lower = LinearAlgebra.cholesky(within);
        int k = Math.min(dimensions, Math.min(entities - 1, d));
        Matrix whitened = leftSingularVectors(LinearAlgebra.solveLower(lower, offsets), k);
        Matrix directions = LinearAlgebra.solveLowerTransposed(lower, whitened); // [d, k]
        divideRows(directions, scale);

        Matrix weights = Matrix.zeros(moments.width(), k);
        for (int i = 0; i < d; i++) {
            System.arraycopy(directions.values(), i * k, weights.values(), columns[i] * k, k);
        }
        return new Projection(moments.origin(), weights);
    }

    private static double[] mean(Moments moments) {
        double[] mean = new double[moments.width()];
        for (Sum sum : moments.sums().values()) {
            for (int i = 0; i < mean.length; i++) {
                mean[i] += sum.values()[i];
            }
        }
        return Arrays.stream(mean).map(sum -> sum / moments.count()).toArray();
    }

    private static int[] varyingColumns(Moments moments, double[] mean) {
        Matrix scatter = moments.scatter();
        double[] variance = new double[mean.length];
        Arrays.setAll(variance, i -> scatter.get(i, i) / moments.count() - mean[i] * mean[i]);
        // The second bound matters only once removals have left nothing but identical vectors, and their residue.
        double least = Math.max(
                        LEAST_VARIANCE * Arrays.stream(variance).sum(), ROUNDING * moments.turnover() / moments.count())
                / mean.length;
        return IntStream.range(0, mean.length).filter(i -> variance[i] > least).toArray();
    }

    /** A column for each entity: its mean less the overall mean, times the root of its share of the mentions. */
    private static Matrix weightedOffsets(Moments moments, double[] mean, int[] columns) {
        Collection<Sum> sums = moments.sums().values();
        Matrix offsets = Matrix.zeros(columns.length, sums.size());
        int entity = 0;
        for (Sum sum : sums) {
            double weight = Math.sqrt((double) sum.count() / moments.count());
            for (int i = 0; i < columns.length; i++) {
                offsets.set(i, entity, weight * (sum.mean(columns[i]) - mean[columns[i]]));
            }
            entity++;
        }
        return offsets;
    }

    private static Matrix totalCovariance(Moments moments, double[] mean, int[] columns) {
        Matrix scatter = moments.scatter();
        double n = moments.count();
        Matrix total = Matrix.zeros(columns.length, columns.length);
        for (int i = 0; i < columns.length; i++) {
            for (int j = 0; j < columns.length; j++) {
                total.set(i, j, scatter.get(columns[i], columns[j]) / n - mean[columns[i]] * mean[columns[j]]);
            }
        }
        return total;
    }

    /** Turns T into C, in place. */
    private static void toWithinCorrelation(Matrix total, Matrix between, double[] scale) {
        for (int i = 0; i < scale.length; i++) {
            for (int j = 0; j < scale.length; j++) {
                total.set(i, j, (total.get(i, j) - between.get(i, j)) / (scale[i] * scale[j]));
            }
            total.set(i, i, 1);
        }
    }

    /** Turns C into S, in place. */
    private static void shrink(Matrix correlation, int degreesOfFreedom) {
        double[] values = correlation.values();
        int d = correlation.rows();
        double squares = 0;
        for (double value : values) {
            squares += value * value;
        }
        double a = squares / values.length;
        double divisor = degreesOfFreedom * (a - 1.0 / d);
        double s = divisor > 0 ? Math.min(1, Math.max(LEAST_SHRINKAGE, (a + 1) / divisor)) : 1;
        for (int i = 0; i < values.length; i++) {
            values[i] *= 1 - s;
        }
        for (int i = 0; i < d; i++) {
            correlation.set(i, i, 1);
        }
    }

    /**
     * The top k, as columns, from the smaller of the two eigenproblems. A direction in which no two centroids differ is
     * arbitrary and decides no assignment, so it is left zero.
     */
    private static Matrix leftSingularVectors(Matrix a, int k) {
        boolean wide = a.rows() <= a.columns();
        LinearAlgebra.Eigen eigen =
                LinearAlgebra.topEigen(wide ? LinearAlgebra.timesTranspose(a, a) : LinearAlgebra.gram(a), k);
        Matrix vectors = wide ? eigen.vectors() : LinearAlgebra.times(a, eigen.vectors());
        for (int c = 0; c < k; c++) {
            double value = eigen.values()[c];
            boolean separates = value > ROUNDING * Math.max(1, eigen.values()[0]);
            double factor = !separates ? 0 : wide ? 1 : 1 / Math.sqrt(value);
            for (int r = 0; r < vectors.rows(); r++) {
                vectors.set(r, c, vectors.get(r, c) * factor);
            }
        }
        return vectors;
    }

    private static void divideRows(Matrix matrix, double[] divisors) {
        for (int r = 0; r < matrix.rows(); r++) {
            for (int c = 0; c < matrix.columns(); c++) {
                matrix.set(r, c, matrix.get(r, c) / divisors[r]);
            }
        }
    }
}
