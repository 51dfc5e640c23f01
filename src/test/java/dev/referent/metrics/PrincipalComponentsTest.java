package dev.referent.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.referent.tensor.Matrix;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrincipalComponentsTest {

    @ParameterizedTest
    @CsvSource({"30, 8", "8, 30", "1, 5"})
    void pointsOnATiltedPlaneKeepTheirDistancesInTwoDimensions(int count, int width) {
        Random random = new Random(count);
        double[][] basis = IntStream.range(0, 3)
                .mapToObj(unused -> random.doubles(width, -1, 1).toArray())
                .toArray(double[][]::new);
        List<float[]> vectors = new ArrayList<>();
        while (vectors.size() < count) {
            double a = random.nextGaussian();
            double b = random.nextGaussian();
            float[] vector = new float[width];
            for (int c = 0; c < width; c++) {
                vector[c] = (float) (a * basis[0][c] + b * basis[1][c] + 10 * basis[2][c]);
            }
            vectors.add(vector);
        }

        Matrix points = PrincipalComponents.of(vectors, 2);

        assertThat(points.columns()).isEqualTo(Math.min(2, count));
        for (int i = 1; i < count; i++) {
            float[] p = vectors.get(i - 1);
            float[] q = vectors.get(i);
            double distance = Math.sqrt(IntStream.range(0, width)
                    .mapToDouble(c -> Math.pow(p[c] - q[c], 2))
                    .sum());
            assertThat(Math.hypot(points.get(i, 0) - points.get(i - 1, 0), points.get(i, 1) - points.get(i - 1, 1)))
                    .isCloseTo(distance, within(1e-4));
        }
    }
}
