package dev.referent.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class MeansTest {
    /** About their means, the products sum to 6, the squares of x to 10 and those of y to 6. */
    @Test
    void theTrendIsPearsonsWithTheLeastSquaresSlope() {
        Means.Trend trend = Means.trend(new double[] {1, 2, 3, 4, 5}, new double[] {2, 4, 5, 4, 5})
                .orElseThrow();
        assertThat(trend.slope()).isCloseTo(0.6, within(1e-12));
        assertThat(trend.r()).isCloseTo(6 / Math.sqrt(60), within(1e-12));
        assertThat(Means.trend(new double[] {0.1, 0.1, 0.1}, new double[] {1, 2, 3}))
                .isEmpty();
    }
}
