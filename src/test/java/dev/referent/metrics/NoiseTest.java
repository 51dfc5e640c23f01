package dev.referent.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.referent.tensor.Matrix;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NoiseTest {
    @Test
    void aRowDependsOnlyOnItsKey() {
        Matrix first = Noise.points(List.of("a", "b"), 3);
        Matrix second = Noise.points(List.of("b", "c", "a"), 5);

        assertThat(second.row(2)).startsWith(first.row(0));
        assertThat(second.row(0)).startsWith(first.row(1)).isNotEqualTo(second.row(1));
    }

    @Test
    void valuesAreStandardNormal() {
        double[] values = Noise.points(
                        IntStream.range(0, 2000).mapToObj(String::valueOf).toList(), 20)
                .values();

        assertThat(Arrays.stream(values).average().orElseThrow()).isCloseTo(0, within(0.02));
        assertThat(Arrays.stream(values).map(x -> x * x).average().orElseThrow())
                .isCloseTo(1, within(0.03));
    }
}
