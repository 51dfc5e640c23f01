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
    void aFlowingStreamLeavesOneCoreAndAQuietOneLeavesAll() {
        encode(true, 1);
        assertThat(budget.pace()).isEqualTo(Pace.WAIT);
        encode(false, 1);
        assertThat(budget.pace()).isEqualTo(Pace.LITTLE);
        now += 2;
        assertThat(budget.pace()).isEqualTo(Pace.FULL);
    }

    @Test
    void timeFromBeforeTheEncoderFellBehindIsNotSavedUp() {
        encode(false, 1000);
        encode(true, 1);
        assertThat(budget.pace()).isEqualTo(Pace.WAIT);
        budget.idle();
        assertThat(budget.pace()).isEqualTo(Pace.LITTLE);
    }

    private void encode(boolean behind, double seconds) {
        budget.encodingBegins(behind);
        now += seconds;
        budget.encodingEnds();
    }
}
