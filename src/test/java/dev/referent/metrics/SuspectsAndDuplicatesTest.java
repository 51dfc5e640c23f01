package dev.referent.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.referent.TestData;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Suspects, duplicates and the radius. */
class SuspectsAndDuplicatesTest {

    @Test
    void distancesAreThoseToTheCentroidsOfTheOtherFolds() {
        // In fold 0, a has its centroid at 1 and b at 11. Mention 4, at 9, is labelled a. Only fold 1 has c.
        float[] places = {0, 2, 10, 12, 9, 1, 11, 30};
        List<String> entities = List.of("a", "a", "b", "b", "a", "a", "b", "c");
        Labels labels = TestData.labels(IntStream.range(0, places.length)
                .mapToObj(i -> TestData.mention(i, entities.get(i), "X", i / 4))
                .toList());
        Vectors vectors = row -> new float[] {places[(int) row]};

        Evaluation measured = LayerFit.of(labels, Difficulty.of(labels, 1), vectors, LayerFit.Options.once(1))
                .evaluation();

        // Fold 0 has a variance of 1 within its entities, so the projection keeps lengths.
        assertThat(measured.heldOutDistances().assigned()[4]).isCloseTo(2, within(1e-5f));
        assertThat(measured.heldOutDistances().own()[4]).isCloseTo(8, within(1e-5f));
        assertThat(measured.heldOutDistances().own()[7]).isNaN();
        assertThat(Suspect.ranked(measured)).singleElement().satisfies(suspect -> {
            assertThat(suspect).isEqualTo(new Suspect(4, labels.number("b"), suspect.margin()));
            assertThat(suspect.margin()).isCloseTo(1 - 2 / 8.0, within(1e-6));
        });
    }

    @Test
    void suspectsAreRankedByMarginAndANarrowOneIsNone() {
        HeldOutDistances distances =
                new HeldOutDistances(new float[] {3, 1, 9.5f, 0, 0}, new float[] {4, 4, 10, 0, 0.001f});
        assertThat(Suspect.ranked(new int[] {7, 8, 9, 1, 2}, distances))
                .containsExactly(new Suspect(1, 8, 0.75), new Suspect(0, 7, 0.25));
    }

    @Test
    void theRadiusHolds95PercentOfTheMentionsWhoseEntityWasKnown() {
        float[] assigned = new float[110];
        float[] own = new float[110];
        for (int i = 0; i < assigned.length; i++) {
            assigned[i] = 110 - i;
            own[i] = i < 10 ? Float.NaN : assigned[i];
        }
        assertThat(new HeldOutDistances(assigned, own).radius()).isCloseTo(95, within(1e-5));
        assertThat(new HeldOutDistances(new float[] {1}, new float[] {Float.NaN}).radius())
                .isInfinite();
    }

    @Test
    void duplicatesPoolBothDirectionsAndRankByRate() {
        int[] gold = {0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 3, 3};
        int[] heldOut = {1, 1, 0, 0, 0, 3, 0, 1, 1, 1, 3, 2, 2, 3};
        List<Duplicate> ranked = Duplicate.ranked(gold, heldOut, 4);
        assertThat(ranked).containsExactly(new Duplicate(2, 3, 2, 4), new Duplicate(0, 1, 3, 10));
        assertThat(ranked).map(Duplicate::rate).containsExactly(0.5, 0.3);
    }

    @Test
    void aMentionThatIsLeftOutIsConfusedWithNothing() {
        int out = HeldOut.LEFT_OUT;
        assertThat(Duplicate.ranked(new int[] {0, 0, 0, 1, 1}, new int[] {out, out, out, 1, 1}, 2))
                .isEmpty();
    }
}
