package dev.referent.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.referent.metrics.Labels;
import dev.referent.metrics.Tally;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SplitTest {
    private static final int[] SIZES = {1, 2, 5, 13, 50};
    private static final int[] GOLD = IntStream.range(0, SIZES.length)
            .flatMap(e -> IntStream.range(0, SIZES[e]).map(i -> e))
            .toArray();
    private static final List<String> KEYS =
            IntStream.range(0, GOLD.length).mapToObj(i -> i + "#0").toList();

    @Test
    void aFifthOfEachEntityIsTestedAndTheRestTrainedOn() {
        Split split = Split.of(KEYS, GOLD, 0);

        Tally tested = Tally.of(Labels.pick(GOLD, split.test()));
        assertThat(IntStream.range(0, SIZES.length).map(tested::count)).containsExactly(0, 1, 1, 3, 10);
        assertThat(split.training()).hasSize(56).doesNotHaveDuplicates().doesNotContain(split.test());
    }

    @Test
    void eachSeedTestsOtherMentions() {
        assertThat(Split.of(KEYS, GOLD, 0).test())
                .containsAnyOf(Split.of(KEYS, GOLD, 1).training());
    }
}
