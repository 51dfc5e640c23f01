package dev.referent.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.referent.tensor.Matrix;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DistanceRanksTest {
    @Test
    void theCorrelationIsThatOfScipyWhereDistancesTie() throws IOException {
        ExpectedStatistics expected = ExpectedStatistics.read("rsa.json");

        assertThat(correlation(expected.matrix("grid"), expected.matrix("noisy")))
                .isCloseTo(expected.number("spearman"), within(1e-12));
    }

    @Test
    void roundingDoesNotBreakTies() throws IOException {
        Matrix grid = ExpectedStatistics.read("rsa.json").matrix("grid");
        double[] moved = Arrays.stream(grid.values()).map(x -> 0.1 * x + 7.3).toArray();

        assertThat(correlation(grid, new Matrix(grid.rows(), grid.columns(), moved)))
                .isEqualTo(1);
    }

    @Test
    void equalDistancesHaveNoCorrelation() {
        assertThat(correlation(Matrix.zeros(3, 1), new Matrix(3, 1, new double[] {0, 1, 3})))
                .isNull();
    }

    @Test
    void manyPointsAreComparedOnTheSameSampleOfPairs() {
        List<String> keys = IntStream.range(0, 2100).mapToObj(String::valueOf).toList();
        DistanceRanks three = DistanceRanks.of(Noise.points(keys, 3));

        assertThat(three.centred().length).isEqualTo(2_000_000);
        // Two of the three dimensions are shared, so the squared distances correlate at the root of 2/3.
        assertThat(three.correlation(DistanceRanks.of(Noise.points(keys, 2)))).isCloseTo(0.8, within(0.04));
    }

    private static Double correlation(Matrix a, Matrix b) {
        return DistanceRanks.of(a).correlation(DistanceRanks.of(b));
    }
}
