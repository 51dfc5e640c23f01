package dev.referent.tensor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Expected values come from the loops at the end of this file. */
class LinearAlgebraTest {
    private final Random random = new Random(1);

    @Test
    void productsEqualTheirSums() {
        Matrix a = normal(7, 5);
        Matrix b = normal(5, 3);
        assertClose(LinearAlgebra.times(a, b), product(a, b));
        assertClose(LinearAlgebra.timesTranspose(a, transpose(b)), product(a, b));
    }

    @Test
    void eigenpairsComeLargestFirstAsColumns() {
        Matrix a = new Matrix(3, 3, new double[] {2, 1, 0, 1, 2, 0, 0, 0, -7});
        LinearAlgebra.Eigen eigen = LinearAlgebra.topEigen(a, 2);
        Matrix vectors = eigen.vectors();
        assertThat(eigen.values()).containsExactly(new double[] {3, 1}, within(1e-12));
        assertClose(product(a, vectors), product(vectors, new Matrix(2, 2, new double[] {3, 0, 0, 1})));
        assertClose(product(transpose(vectors), vectors), new Matrix(2, 2, new double[] {1, 0, 0, 1}));
        assertThat(LinearAlgebra.topEigen(a, 9).values()).hasSize(3);
    }

    @Test
    void lanczosFindsTheLargestOfAKnownSpectrum() {
        for (IntToDoubleFunction spectrum : List.<IntToDoubleFunction>of(
                i -> 9 / Math.sqrt(1 + i), i -> Math.max(0, 4 - i), i -> i == 0 ? 50 : i < 3 ? 7 : -i / 500.0)) {
            Matrix a = withSpectrum(500, spectrum);
            assertThat(isProvenByLanczos(a)).isTrue();
            assertLargestThree(a, LinearAlgebra.topEigen(a, 3), spectrum);
        }
    }

    @Test
    void whatLanczosCannotProveIsLeftToTheFullSolver() {
        for (IntToDoubleFunction spectrum : List.<IntToDoubleFunction>of(i -> 1 - i * i / 25e4, i -> 0)) {
            Matrix a = withSpectrum(500, spectrum);
            assertThat(isProvenByLanczos(a)).isFalse();
            assertLargestThree(a, LinearAlgebra.topEigen(a, 3), spectrum);
        }
    }

    @Test
    void emptyDimensionsGiveEmptyOrZeroResults() {
        Matrix none = Matrix.zeros(0, 0);
        assertClose(LinearAlgebra.times(normal(2, 0), normal(0, 3)), Matrix.zeros(2, 3));
        assertClose(LinearAlgebra.times(normal(0, 2), normal(2, 3)), Matrix.zeros(0, 3));
        assertClose(LinearAlgebra.gram(normal(0, 3)), Matrix.zeros(3, 3));

        assertClose(LinearAlgebra.topEigen(none, 2).vectors(), none);
        assertClose(LinearAlgebra.topEigen(Matrix.zeros(3, 3), 0).vectors(), Matrix.zeros(3, 0));
    }

    @Test
    void shapesThatDoNotFitAreRefused() {
        assertThatThrownBy(() -> LinearAlgebra.times(normal(2, 3), normal(2, 3)))
                .hasMessage("the shapes 2 x 3 and 2 x 3 do not fit");
    }

    @Test
    void manyThreadsGetTheirOwnAnswersAndLeaveNoTensorBehind() {
        IntStream.range(1, 65).mapToObj(rows -> normal(rows, 10)).toList().parallelStream()
                .forEach(a -> assertClose(LinearAlgebra.gram(a), product(transpose(a), a)));
        assertThat(Torch.host().getManagedArrays()).isEmpty();
    }

    private static boolean isProvenByLanczos(Matrix a) {
        try (Tensor input = Tensor.of(a);
                Tensor eigen = LinearAlgebra.byLanczos(input, a.rows(), 3).orElse(null)) {
            return eigen != null;
        }
    }

    /** A diagonal matrix between two copies of a random reflection. */
    private Matrix withSpectrum(int size, IntToDoubleFunction spectrum) {
        Matrix normal = normal(size, 1);
        Matrix mirror = product(normal, transpose(normal));
        double length = product(transpose(normal), normal).get(0, 0);
        Matrix scaled = Matrix.zeros(size, size);
        for (int r = 0; r < size; r++) {
            for (int c = 0; c < size; c++) {
                mirror.set(r, c, (r == c ? 1 : 0) - 2 * mirror.get(r, c) / length);
                scaled.set(r, c, mirror.get(r, c) * spectrum.applyAsDouble(c));
            }
        }
        return LinearAlgebra.times(scaled, mirror);
    }

    private static void assertLargestThree(Matrix a, LinearAlgebra.Eigen eigen, IntToDoubleFunction spectrum) {
        double[] v = IntStream.range(0, 3).mapToDouble(spectrum).toArray();
        Matrix vectors = eigen.vectors();
        assertThat(eigen.values()).containsExactly(v, within(1e-11));
        assertClose(product(a, vectors), product(vectors, new Matrix(3, 3, new double[] {
            v[0], 0, 0, 0, v[1], 0, 0, 0, v[2]
        })));
        assertClose(product(transpose(vectors), vectors), new Matrix(3, 3, new double[] {1, 0, 0, 0, 1, 0, 0, 0, 1}));
    }

    private Matrix normal(int rows, int columns) {
        return new Matrix(
                rows,
                columns,
                IntStream.range(0, rows * columns)
                        .mapToDouble(i -> random.nextGaussian())
                        .toArray());
    }

    private static void assertClose(Matrix actual, Matrix expected) {
        assertThat(actual.rows()).isEqualTo(expected.rows());
        assertThat(actual.columns()).isEqualTo(expected.columns());
        assertThat(actual.values()).containsExactly(expected.values(), within(1e-10));
    }

    private static Matrix transpose(Matrix a) {
        Matrix result = Matrix.zeros(a.columns(), a.rows());
        for (int r = 0; r < a.rows(); r++) {
            for (int c = 0; c < a.columns(); c++) {
                result.set(c, r, a.get(r, c));
            }
        }
        return result;
    }

    private static Matrix product(Matrix a, Matrix b) {
        Matrix result = Matrix.zeros(a.rows(), b.columns());
        for (int r = 0; r < a.rows(); r++) {
            for (int c = 0; c < b.columns(); c++) {
                for (int i = 0; i < a.columns(); i++) {
                    result.set(r, c, result.get(r, c) + a.get(r, i) * b.get(i, c));
                }
            }
        }
        return result;
    }
}
