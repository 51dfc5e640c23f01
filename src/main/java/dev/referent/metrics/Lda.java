package dev.referent.metrics;

import dev.referent.tensor.LinearAlgebra;
import dev.referent.tensor.Matrix;
import dev.referent.tensor.RowProducts;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/**
 * Linear discriminants from running sums, with the within-entity correlations shrunk by the OAS rule. Symmetric
 * matrices here hold only their lower triangle.
 */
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

        ObjIntConsumer<double[]> offsets = weightedOffsets(moments, mean, columns);
        Matrix between = Matrix.zeros(d, d);
        RowProducts.addGram(between, 1, entities, offsets);
        Matrix within = totalCovariance(moments, mean, columns);
        double[] scale = new double[d];
        for (int i = 0; i < d; i++) {
            double total = within.get(i, i);
            scale[i] = Math.sqrt(Math.max(total - between.get(i, i), LEAST_WITHIN * total));
        }
        toWithinCorrelation(within, between, scale);
        shrink(within, moments.count() - entities + 1);

        // With S = LL', the eigenvectors of B against S are L^-T times those of L^-1 B L^-T.
        Matrix lower = LinearAlgebra.cholesky(within);
        int k = Math.min(dimensions, Math.min(entities - 1, d));
        Matrix whitened = entities < d
                ? fromOffsets(LinearAlgebra.solveLower(lower, scaledColumns(offsets, entities, scale)), k)
                : fromBetween(LinearAlgebra.whiten(lower, between), k);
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
            double[] values = sum.values();
            for (int i = 0; i < mean.length; i++) {
                mean[i] += values[i];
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

    /**
     * Writes an entity's mean less the overall mean, times the root of its share of the mentions. B is the sum of these
     * rows' outer products.
     */
    private static ObjIntConsumer<double[]> weightedOffsets(Moments moments, double[] mean, int[] columns) {
        List<Sum> sums = List.copyOf(moments.sums().values());
        return (row, entity) -> {
            double[] sum = sums.get(entity).values();
            double count = sums.get(entity).count();
            double weight = 1 / Math.sqrt(count * moments.count());
            for (int i = 0; i < columns.length; i++) {
                row[i] = weight * (sum[columns[i]] - count * mean[columns[i]]);
            }
        };
    }

    /** [d, entities] */
    private static Matrix scaledColumns(ObjIntConsumer<double[]> offsets, int entities, double[] scale) {
        Matrix scaled = Matrix.zeros(scale.length, entities);
        double[] offset = new double[scale.length];
        for (int entity = 0; entity < entities; entity++) {
            offsets.accept(offset, entity);
            for (int i = 0; i < scale.length; i++) {
                scaled.set(i, entity, offset[i] / scale[i]);
            }
        }
        return scaled;
    }

    private static Matrix totalCovariance(Moments moments, double[] mean, int[] columns) {
        Matrix scatter = moments.scatter();
        double n = moments.count();
        Matrix total = Matrix.zeros(columns.length, columns.length);
        for (int i = 0; i < columns.length; i++) {
            for (int j = 0; j <= i; j++) {
                total.set(i, j, scatter.get(columns[i], columns[j]) / n - mean[columns[i]] * mean[columns[j]]);
            }
        }
        return total;
    }

    /** Turns T into C, and scales B likewise, in place. */
    private static void toWithinCorrelation(Matrix total, Matrix between, double[] scale) {
        for (int i = 0; i < scale.length; i++) {
            for (int j = 0; j <= i; j++) {
                total.set(i, j, (total.get(i, j) - between.get(i, j)) / (scale[i] * scale[j]));
                between.set(i, j, between.get(i, j) / (scale[i] * scale[j]));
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
        double a = (2 * squares - d) / values.length; // all but the diagonal's ones count twice
        double divisor = degreesOfFreedom * (a - 1.0 / d);
        double s = divisor > 0 ? Math.min(1, Math.max(LEAST_SHRINKAGE, (a + 1) / divisor)) : 1;
        for (int i = 0; i < values.length; i++) {
            values[i] *= 1 - s;
        }
        for (int i = 0; i < d; i++) {
            correlation.set(i, i, 1);
        }
    }

    /** The top k eigenvectors of the whitened B, as columns. */
    private static Matrix fromBetween(Matrix between, int k) {
        LinearAlgebra.Eigen eigen = LinearAlgebra.topEigen(between, k);
        return separating(eigen.vectors(), eigen.values(), value -> 1);
    }

    /** The same for B = AA', from the smaller eigenproblem of A'A. */
    private static Matrix fromOffsets(Matrix a, int k) {
        LinearAlgebra.Eigen eigen = LinearAlgebra.topEigen(LinearAlgebra.gram(a), k);
        return separating(LinearAlgebra.times(a, eigen.vectors()), eigen.values(), Math::sqrt);
    }

    /**
     * Gives the columns unit length, in place. A direction in which no two centroids differ is arbitrary and decides no
     * assignment, so it is left zero.
     */
    private static Matrix separating(Matrix vectors, double[] values, DoubleUnaryOperator lengthByValue) {
        for (int c = 0; c < values.length; c++) {
            boolean separates = values[c] > ROUNDING * Math.max(1, values[0]);
            double factor = separates ? 1 / lengthByValue.applyAsDouble(values[c]) : 0;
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
