package dev.referent.model.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MaskerTest {
    private static final int MASK = 4;
    private static final Masker MASKER = new Masker(MASK, Set.of(2, 3, MASK), 30_000);

    @Test
    void masksBertsSharesAndChangesNothingElse() {
        int[] ids = IntStream.range(0, 32)
                .map(i -> i == 0 ? 2 : i == 31 ? 3 : 100 + i)
                .toArray();
        SplittableRandom random = new SplittableRandom(1);
        double[] asked = new double[ids.length];
        double masked = 0;
        double kept = 0;
        for (int draw = 0; draw < 4000; draw++) {
            TrainingExample example = MASKER.mask(ids, random).orElseThrow();
            assertThat(example.places()).isSorted().doesNotHaveDuplicates();
            int[] restored = example.ids().clone();
            for (int i = 0; i < example.places().length; i++) {
                int place = example.places()[i];
                asked[place]++;
                masked += restored[place] == MASK ? 1 : 0;
                kept += restored[place] == ids[place] ? 1 : 0;
                restored[place] = example.targets()[i];
            }
            assertThat(restored).isEqualTo(ids);
        }
        double all = Arrays.stream(asked).sum();
        assertThat(asked[0] + asked[31]).isZero();
        assertThat(Arrays.stream(asked, 1, 31))
                .allSatisfy(count -> assertThat(count / 4000).isCloseTo(0.15, within(0.02)));
        assertThat(masked / all).isCloseTo(0.8, within(0.01));
        assertThat(kept / all).isCloseTo(0.1, within(0.01));
    }

    @Test
    void asksAboutOneTokenAtLeastIfThereIsOne() {
        assertThat(MASKER.mask(new int[] {2, 9, 3}, new SplittableRandom(1))
                        .orElseThrow()
                        .targets())
                .containsExactly(9);
        assertThat(MASKER.mask(new int[] {2, MASK, 3}, new SplittableRandom(1))).isEmpty();
    }
}
