package dev.referent.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.referent.tensor.Matrix;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LinearProbeTest {
    @Test
    void predictsAndStopsAsScikitLearnDoes() throws IOException {
        ExpectedStatistics expected = ExpectedStatistics.read("probe.json");
        List<Integer> steps = new ArrayList<>();

        int[] predicted = LinearProbe.predict(
                expected.matrix("training"), expected.integers("trainingGold"), expected.matrix("test"), steps::add);

        assertThat(predicted).isEqualTo(expected.integers("predicted"));
        assertThat(steps.size() - 1.0).isCloseTo(expected.number("epochs"), within(1.0));
        assertThat(steps.stream().mapToInt(i -> i).sum()).isEqualTo(LinearProbe.MOST_EPOCHS);
    }

    @Test
    void macroAndMicroF1AreThoseOfScikitLearn() throws IOException {
        ExpectedStatistics expected = ExpectedStatistics.read("probe.json");

        LinearProbe.Scores scores =
                LinearProbe.Scores.of(expected.integers("testGold"), expected.integers("predicted"));

        assertThat(scores.macroF1()).isCloseTo(expected.number("macroF1"), within(1e-12));
        assertThat(scores.microF1()).isCloseTo(expected.number("microF1"), within(1e-12));
    }

    @Test
    void withoutADimensionItNamesTheMostFrequentEntity() {
        assertThat(LinearProbe.predict(Matrix.zeros(4, 0), new int[] {0, 1, 1, 2}, Matrix.zeros(2, 0), epochs -> {}))
                .containsExactly(1, 1);
    }
}
