package dev.referent.stream.words;

import static org.assertj.core.api.Assertions.assertThat;

import dev.referent.stream.words.PredictionBudget.Pace;
import org.junit.jupiter.api.Test;

class PredictionBudgetTest {
    private double now;
    private final PredictionBudget budget = new PredictionBudget(() -> (long) (now * 1e9));

    @Test
    void predictionsNeverPassATenthOfTheTimeOfAnEncoderThatIsBehind() {
        double predicted = 0;
        for (int step = 0; step < 200; step++) {
            encode(true, 3);
            while (budget.pace() != Pace.WAIT) {
                assertThat(budget.pace()).isEqualTo(Pace.LITTLE);
                budget.spend(Pace.LITTLE, 0.8);
                predicted += 0.8;
            }
            assertThat(predicted).isLessThanOrEqualTo(now / 10 + 1e-9);
        }
        assertThat(predicted).isGreaterThan(now / 11);
    }

    @Test
    void aFlowingStreamLeavesAThirdOfItsPausesAndAQuietOneLeavesAll() {
        double predicted = 0;
        for (int step = 0; step < 1000; step++) {
            now += 0.06;
            encode(false, 0.2);
            if (budget.pace() != Pace.WAIT) {
                assertThat(budget.pace()).isEqualTo(Pace.LITTLE);
                budget.spend(Pace.LITTLE, 0.8);
                predicted += 0.8;
            }
        }
        assertThat(predicted).isBetween(18.0, 1000 * 0.06 / 3);
        now += 2;
        assertThat(budget.pace()).isEqualTo(Pace.FULL);
    }

    @Test
    void timeFromBeforeTheEncoderFellBehindIsNotSavedUp() {
        now += 1000;
        encode(false, 1);
        encode(true, 1);
        assertThat(budget.pace()).isEqualTo(Pace.WAIT);
        budget.idle();
        now += 1;
        assertThat(budget.pace()).isEqualTo(Pace.FULL);
    }

    private void encode(boolean behind, double seconds) {
        budget.encodingBegins(behind);
        now += seconds;
        budget.encodingEnds();
    }
}
