package dev.referent.tensor;

import java.util.Optional;

/**
 * Dense float64 linear algebra. Any thread may call it, no argument is changed, and no native memory is
 * held after a call.
 */
public final class LinearAlgebra {
    private static final int LANCZOS_STEPS = 64;

    /** Eigenvalues, largest first, and their unit eigenvectors as columns. */
    public record Eigen(double[] values, Matrix vectors) {}

    private LinearAlgebra() {}

    /** AB. */
    public static Matrix times(Matrix a, Matrix b) {
        require(a.columns() == b.rows(), a, b);
        return apply("times", a, b, a.rows(), b.columns());
    }

    /** AB, on the device of both. The caller owns it. */
    public static Tensor times(Tensor a, Tensor b) {
        return script().call("times", a, b);
    }

    /** AB'. */
    public static Matrix timesTranspose(Matrix a, Matrix b) {
        require(a.columns() == b.columns(), a, b);
        return apply("times_transpose", a, b, a.rows(), b.rows());
    }

    /** A'A. */
    public static Matrix gram(Matrix a) {
        return apply("transpose_times", a, a, a.columns(), a.columns());
    }

    /** The {@code k} largest eigenpairs of a symmetric A, or all if it has fewer. Only the lower triangle is read. */
    public static Eigen topEigen(Matrix a, int k) {
        require(a.rows() == a.columns(), a, a);
        int kept = Math.min(k, a.rows());
        Eigen eigen = new Eigen(new double[kept], Matrix.zeros(a.rows(), kept));
        if (kept > 0) {
            try (Tensor input = Tensor.of(a);
                    Tensor output = topEigen(input, a.rows(), kept)) {
                output.withDoubles(
                        values -> values.get(eigen.values()).get(eigen.vectors().values()));
            }
        }
        return eigen;
    }

    /** The same for a matrix of that size on any device, as [1 + size, k]: the eigenvalues above their vectors. */
    public static Tensor topEigen(Tensor a, int size, int k) {
        return byLanczos(a, size, k).orElseGet(() -> Script.named("top_eigen").call("from_all", a, k));
    }

    /** Finds a few eigenpairs of a large matrix without the others. Empty if that would not pay, or is not proven. */
    static Optional<Tensor> byLanczos(Tensor a, int size, int k) {
        int block = k + Math.max(4, k / 2);
        if (size < LANCZOS_STEPS * block) {
            return Optional.empty();
        }
        int steps = Math.min(LANCZOS_STEPS, size / (2 * block));
        Tensor eigen = Script.named("top_eigen").call("by_lanczos", a, k, block, steps);
        if (eigen.withDoubles(values -> Double.isNaN(values.get(0)))) {
            eigen.close();
            return Optional.empty();
        }
        return Optional.of(eigen);
    }

    private static Matrix apply(String method, Matrix a, Matrix b, int rows, int columns) {
        if (a.values().length == 0 || b.values().length == 0) {
            return Matrix.zeros(rows, columns);
        }
        try (Tensor left = Tensor.of(a);
                Tensor right = Tensor.of(b);
                Tensor output = script().call(method, left, right)) {
            return output.matrix(columns);
        }
    }

    private static void require(boolean fit, Matrix a, Matrix b) {
        if (!fit) {
            throw new IllegalArgumentException("the shapes " + a + " and " + b + " do not fit");
        }
    }

    static Script script() {
        return Script.named("linear_algebra");
    }
}
