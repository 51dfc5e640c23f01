package dev.referent.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.referent.base.Progress;
import dev.referent.tensor.Matrix;
import java.util.List;
import org.junit.jupiter.api.Test;

class SweepTest {
    @Test
    void eachScoreUsesOnlyTheFirstColumnsAndTheLastUsesAll() {
        Matrix points = new Matrix(2, 3, new double[] {0, 0, 0, 0, 1, 1});

        Sweep sweep = Sweep.of(6, points, new int[] {0, 1}, Progress.SILENT, "");

        assertThat(sweep.points())
                .containsExactly(new Sweep.Point(1, 0.5), new Sweep.Point(2, 1), new Sweep.Point(3, 1));
        assertThat(sweep.plateau()).isEqualTo(new Sweep.Window(2, 3));
    }

    @Test
    void thePlateauIsFlatForEachDimensionAndAFallIsNotFlat() {
        List<Sweep.Point> points = List.of(
                new Sweep.Point(5, 0.9), new Sweep.Point(10, 0.8), new Sweep.Point(20, 0.86), new Sweep.Point(30, 0.9));

        assertThat(Sweep.plateau(points)).isEqualTo(new Sweep.Window(20, 30));
        assertThat(Sweep.plateau(points.subList(0, 3))).isNull();
    }
}
