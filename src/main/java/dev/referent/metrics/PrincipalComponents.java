package dev.referent.metrics;

import dev.referent.tensor.LinearAlgebra;
import dev.referent.tensor.Matrix;
import java.util.List;

/** Reduces a sample of vectors to the directions in which it varies most. */
public final class PrincipalComponents {
    private PrincipalComponents() {}

    /** A row for each vector, with no more columns than there are vectors, or values in one. */
    public static Matrix of(List<float[]> vectors, int dimensions) {
        if (vectors.isEmpty()) {
            return Matrix.zeros(0, 0);
        }
        Matrix centred = centred(vectors);
        if (centred.columns() <= centred.rows()) {
            return LinearAlgebra.times(
                    centred,
                    LinearAlgebra.topEigen(LinearAlgebra.gram(centred), dimensions)
                            .vectors());
        }
        // With X = USV', the rows of XV are those of US, and XX' is here the smaller matrix to decompose.
        LinearAlgebra.Eigen eigen = LinearAlgebra.topEigen(LinearAlgebra.timesTranspose(centred, centred), dimensions);
        double[] values = eigen.vectors().values();
        for (int i = 0; i < values.length; i++) {
            values[i] *= Math.sqrt(Math.max(0, eigen.values()[i % eigen.values().length]));
        }
        return eigen.vectors();
    }

    private static Matrix centred(List<float[]> vectors) {
        Matrix centred = Matrix.zeros(vectors.size(), vectors.get(0).length);
        double[] mean = new double[centred.columns()];
        for (float[] vector : vectors) {
            for (int c = 0; c < mean.length; c++) {
                mean[c] += vector[c] / (double) vectors.size();
            }
        }
        for (int r = 0; r < centred.rows(); r++) {
            for (int c = 0; c < mean.length; c++) {
                centred.set(r, c, vectors.get(r)[c] - mean[c]);
            }
        }
        return centred;
    }
}
