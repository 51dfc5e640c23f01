package dev.referent.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BootstrapTest {
    private static final int ENTITIES = 400;
    private static final int[] GOLD =
            IntStream.range(0, 10 * ENTITIES).map(i -> i / 10).toArray();

    @Test
    void theIntervalReflectsTheNumberOfEntitiesNotOfMentions() {
        int[] halfRight = Arrays.stream(GOLD).map(e -> e - e % 2).toArray();
        double margin = 1.96 * Math.sqrt(0.5 * 0.5 / ENTITIES);

        Interval interval = Bootstrap.accuracy(GOLD, List.of(halfRight)).get(0).interval();

        assertThat(interval.value()).isEqualTo(0.5);
        assertThat(interval.low()).isCloseTo(0.5 - margin, within(0.005));
        assertThat(interval.high()).isCloseTo(0.5 + margin, within(0.005));
    }

    @Test
    void theIntervalOfF1IsCentredOnTheScore() {
        int[] cluster = noisy(0.6);

        Interval interval = f1(GOLD, cluster).interval();

        assertThat(interval.value()).isEqualTo(Agreement.of(GOLD, cluster).f1());
        assertThat(interval.high() - interval.low()).isGreaterThan(0.02);
        assertThat((interval.low() + interval.high()) / 2).isCloseTo(interval.value(), within(0.002));
    }

    @Test
    void pairingShowsASmallLossThatSeparateIntervalsHide() {
        Bootstrap better = f1(GOLD, noisy(0.3));
        Bootstrap worse = f1(GOLD, noisy(0.305));

        assertThat(worse.interval().high()).isGreaterThan(better.value());
        assertThat(worse.minus(better).interval().high()).isNegative();
        assertThat(better.minus(better).interval()).isEqualTo(new Interval(0, 0, 0));
    }

    @Test
    void theOrderOfMentionsDoesNotMatter() {
        int[] cluster = noisy(0.8);
        int[] backwards =
                IntStream.range(0, GOLD.length).map(i -> GOLD.length - 1 - i).toArray();

        assertThat(f1(Labels.pick(GOLD, backwards), Labels.pick(cluster, backwards))
                        .interval())
                .isEqualTo(f1(GOLD, cluster).interval());
    }

    /** A greater share spoils the same mentions, and some more. */
    private static int[] noisy(double share) {
        Random random = new Random(1);
        return Arrays.stream(GOLD)
                .map(e -> {
                    int other = random.nextInt(ENTITIES);
                    return random.nextDouble() < share ? other : e;
                })
                .toArray();
    }

    private static Bootstrap f1(int[] gold, int[] cluster) {
        return Bootstrap.f1(gold, List.of(cluster)).get(0);
    }

    @Test
    void severalAssignmentsAtOnceGetWhatEachGetsAlone() {
        List<int[]> assignments = List.of(noisy(0.1), noisy(0.4));
        assertThat(Bootstrap.f1(GOLD, assignments))
                .map(Bootstrap::interval)
                .containsExactly(
                        f1(GOLD, assignments.get(0)).interval(),
                        f1(GOLD, assignments.get(1)).interval());
    }
}
