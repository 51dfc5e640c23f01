package dev.referent.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RiseTest {
    private static boolean[] series(String marks) {
        boolean[] hits = new boolean[marks.length()];
        for (int i = 0; i < hits.length; i++) {
            hits[i] = marks.charAt(i) == 'x';
        }
        return hits;
    }

    /** From SciPy 1.17.1: {@code fisher_exact(table, alternative="greater")}. */
    @ParameterizedTest
    @CsvSource({
        "5, 5, 0, 25, 7.017248396558742e-06",
        "3, 10, 1, 40, 0.02175423360833695",
        "0, 4, 2, 9, 1.0",
        "30, 120, 12, 280, 5.020503619343117e-09",
        "200, 200, 0, 200, 9.713217247611174e-120"
    })
    void fishersTestAgreesWithSciPy(int hits, int size, int otherHits, int otherSize, double p) {
        assertThat(new Fisher(400).greater(hits, size, otherHits, otherSize)).isCloseTo(p, withinPercentage(1e-7));
    }

    /** From SciPy 1.17.1: {@code combine_pvalues([0.001, 0.004])}. */
    @Test
    void twoTestsCombineAsInSciPy() {
        assertThat(Fisher.combine(0.001, 0.004)).isCloseTo(5.3716864787377584e-05, withinPercentage(1e-7));
    }

    @Test
    void theRiseStartsWhereTheHitsBecomeCommonAndNotAtAnEarlierStray() {
        Rise rise = Rise.clearest(series("...x...........xx.xx"), 0).orElseThrow();
        assertThat(rise).isEqualTo(new Rise(15, 1, 4, 5, rise.p()));
        // Of the C(20, 5) ways to place five hits, 5 * 15 put four among the last five, and one puts all.
        assertThat(rise.p()).isCloseTo(76 / 15_504.0, within(1e-12));
        assertThat(Rise.clearest(series("...x...........xx.xx"), 17)
                        .orElseThrow()
                        .from())
                .isEqualTo(18);
    }

    @ParameterizedTest
    @CsvSource({"''", "......", "xxxxxx", "xxx......"})
    void aSeriesThatIsFlatOrFallsHasNoRise(String marks) {
        assertThat(Rise.clearest(series(marks), 0)).isEmpty();
    }
}
