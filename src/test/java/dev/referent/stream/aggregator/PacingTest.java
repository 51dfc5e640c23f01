package dev.referent.stream.aggregator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.referent.scoring.LiveHistory;
import dev.referent.scoring.Report;
import dev.referent.scoring.layer.LiveScores;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The refresh budget and the history, on a clock that the test moves. */
class PacingTest {
    private long nanos;

    /** The share of 1,000 s in which refreshes of 0.1 s run, with a block every 0.1 s. */
    private double share(RefreshBudget budget, boolean behind) {
        int refreshes = 0;
        for (int tick = 0; tick < 10_000; tick++) {
            nanos += 100_000_000;
            budget.blockArrived("run", behind);
            if (budget.allows()) {
                budget.spend(0.1);
                refreshes++;
            }
        }
        return refreshes / 10_000.0;
    }

    @Test
    void refreshesTakeTheirShareWhileBlocksArriveAndAllTheyNeedAfterwards() {
        RefreshBudget budget = new RefreshBudget(0.1, 0.5, 4, 5, () -> nanos);
        assertThat(share(budget, true)).isCloseTo(0.1, within(0.01));
        assertThat(share(budget, false)).isCloseTo(0.5, within(0.01));
        budget.spend(100);
        assertThat(budget.allows()).isFalse();
        nanos += 4_900_000_000L;
        assertThat(budget.allows()).as("a pause between two batches").isFalse();
        nanos += 200_000_000;
        assertThat(budget.allows()).isTrue();
    }

    @Test
    void anEncoderThatDiesWhileBehindDoesNotHoldTheScoresForEver() {
        RefreshBudget budget = new RefreshBudget(0, 0, 0, 0.5, () -> nanos);
        budget.blockArrived("run", true);
        nanos += 600_000_000_000L;
        assertThat(budget.allows()).isFalse();
        nanos += 301_000_000_000L;
        assertThat(budget.allows()).isTrue();
    }

    @Test
    void theHistoryStaysBoundedAndKeepsItsFirstAndLatestPoints() {
        LiveHistory history = new LiveHistory(List.of());
        for (int i = 0; i <= 10_000; i++) {
            history.record(i * 250L, List.of(3, 4), List.of(new LiveScores(4, 1, 1, 1, i / 10_000.0)));
        }
        List<Report.HistoryPoint> points = history.points();
        assertThat(points).hasSizeBetween(LiveHistory.MAX_POINTS / 2, LiveHistory.MAX_POINTS);
        assertThat(points)
                .map(Report.HistoryPoint::time)
                .isSorted()
                .startsWith(0L)
                .endsWith(2_500_000L);
        assertThat(points.get(points.size() - 1).f1()).containsExactly(null, 1.0);
    }
}
