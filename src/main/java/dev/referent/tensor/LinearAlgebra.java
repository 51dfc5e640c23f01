package dev.referent.tensor;

import ai.djl.engine.EngineException;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Dense float64 linear algebra on the CPU. Any thread may call it, no argument is changed, and no native memory is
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

    /** AB'. */
    public static Matrix timesTranspose(Matrix a, Matrix b) {
        require(a.columns() == b.columns(), a, b);
        return apply("times_transpose", a, b, a.rows(), b.rows());
    }

    /** A'A, exactly symmetric. */
    public static Matrix gram(Matrix a) {
        int size = a.columns();
        Matrix gram = Matrix.zeros(size, size);
        RowProducts.addGram(gram, 1, a.rows(), (row, r) -> System.arraycopy(a.values(), r * size, row, 0, size));
        for (int r = 0; r < size; r++) {
            for (int c = 0; c < r; c++) {
                gram.set(c, r, gram.get(r, c));
            }
        }
        return gram;
    }

    /**
     * The lower triangular L with LL' = A. Only the lower triangle of A is read.
     *
     * @throws ArithmeticException if A is not positive definite
     */
    public static Matrix cholesky(Matrix a) {
        requireSquare(a);
        try {
            return apply("cholesky", a, a.rows(), a.rows());
        } catch (EngineException e) {
            throw new ArithmeticException("no Cholesky factor: " + e.getMessage());
        }
    }

    /** The X with LX = B, for a lower triangular L. */
    public static Matrix solveLower(Matrix l, Matrix b) {
        requireSquare(l);
        require(l.rows() == b.rows(), l, b);
        return apply("solve_lower", l, b, b.rows(), b.columns());
    }

    /** The X with L'X = B, for a lower triangular L. */
    public static Matrix solveLowerTransposed(Matrix l, Matrix b) {
        requireSquare(l);
        require(l.rows() == b.rows(), l, b);
        return apply("solve_lower_transposed", l, b, b.rows(), b.columns());
    }

    /** L^-1 A L^-T, for a lower triangular L and a symmetric A. Only the lower triangle of A is read. */
    public static Matrix whiten(Matrix l, Matrix a) {
        requireSquare(l);
        requireSquare(a);
        require(l.rows() == a.rows(), l, a);
        return apply("whiten", l, a, a.rows(), a.rows());
    }

    /** The {@code k} largest eigenpairs of a symmetric A, or all if it has fewer. Only the lower triangle is read. */
    public static Eigen topEigen(Matrix a, int k) {
        requireSquare(a);
        int size = a.rows();
        int kept = Math.min(k, size);
        if (kept == 0) {
            return new Eigen(new double[0], Matrix.zeros(size, 0));
        }
        return byLanczos(a, kept).orElseGet(() -> eigen(a, kept, "from_all"));
    }

    /** Finds a few eigenpairs of a large matrix without the others. Empty if that would not pay, or is not proven. */
    static Optional<Eigen> byLanczos(Matrix a, int k) {
        int block = k + Math.max(4, k / 2);
        if (a.rows() < LANCZOS_STEPS * block) {
            return Optional.empty();
        }
        int steps = Math.min(LANCZOS_STEPS, a.rows() / (2 * block));
        return Optional.of(eigen(a, k, "by_lanczos", block, steps)).filter(eigen -> !Double.isNaN(eigen.values()[0]));
    }

    private static Eigen eigen(Matrix a, int k, String method, Object... settings) {
        Eigen eigen = new Eigen(new double[k], Matrix.zeros(a.rows(), k));
        try (Tensor input = Tensor.of(a);
                Tensor output = Script.named("top_eigen")
                        .call(
                                method,
                                Stream.concat(Stream.of(input, k), Stream.of(settings))
                                        .toArray())) {
            output.withMemory(memory -> memory.asDoubleBuffer()
                    .get(eigen.values())
                    .get(eigen.vectors().values()));
        }
        return eigen;
    }

    private static Matrix apply(String method, Matrix a, int rows, int columns) {
        if (a.values().length == 0) {
            return Matrix.zeros(rows, columns);
        }
        try (Tensor input = Tensor.of(a);
                Tensor output = script().call(method, input)) {
            return copy(output, rows, columns);
        }
    }

    private static Matrix apply(String method, Matrix a, Matrix b, int rows, int columns) {
        if (a.values().length == 0 || b.values().length == 0) {
            return Matrix.zeros(rows, columns);
        }
        try (Tensor left = Tensor.of(a);
                Tensor right = Tensor.of(b);
                Tensor output = script().call(method, left, right)) {
            return copy(output, rows, columns);
        }
    }

    private static Matrix copy(Tensor tensor, int rows, int columns) {
        Matrix result = Matrix.zeros(rows, columns);
        tensor.withMemory(memory -> memory.asDoubleBuffer().get(result.values()));
        return result;
    }

    private static void require(boolean fit, Matrix a, Matrix b) {
        if (!fit) {
            throw new IllegalArgumentException("the shapes " + a + " and " + b + " do not fit");
        }
    }

    private static void requireSquare(Matrix a) {
        if (a.rows() != a.columns()) {
            throw new IllegalArgumentException(a + " is not square");
        }
    }

    static Script script() {
        return Script.named("linear_algebra");
    }
}
