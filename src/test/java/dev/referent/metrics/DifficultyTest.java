package dev.referent.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.referent.TestData;
import dev.referent.tensor.Matrix;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class DifficultyTest {
    /** Each mention is "entity form". */
    private static Labels labels(String... mentions) {
        List<LabelledMention> list = new ArrayList<>();
        for (String mention : mentions) {
            list.add(TestData.mention(list.size(), mention.split(" ")[0], mention.split(" ")[1], 0));
        }
        return TestData.labels(list);
    }

    @Test
    void ambiguityIsTheEntropyOfTheSensesThatAreFrequentEnough() {
        Difficulty difficulty = Difficulty.of(labels("a X", "a X", "a X", "a X", "b X", "b X", "c X", "c Y", "c Y"), 2);
        assertThat(difficulty.ambiguousForms()).singleElement().satisfies(form -> {
            assertThat(form.ambiguity()).isCloseTo(Math.log(3) - 2 * Math.log(2) / 3, within(1e-12));
            assertThat(form.mentions()).containsExactly(0, 1, 2, 3, 4, 5);
        });
    }

    @Test
    void variabilityCountsEditsInCodePoints() {
        Labels labels = labels("a kitten", "a sitting", "a kitten", "b 🎉x", "b yx", "c same");
        assertThat(Difficulty.of(labels, 1).variability())
                .containsExactly(new double[] {3 / 7.0, 0.5, 0}, within(1e-12));
    }

    @Test
    void curvesCountTheirMembersAndScoreThemAlone() {
        // a and b share the form X and one point; c has two forms and a point of its own.
        Labels labels = labels("a X", "a X", "b X", "b X", "c Y", "c Z");
        Matrix points = new Matrix(6, 1, new double[] {0, 0, 0, 0, 9, 9});
        Evaluation evaluation = Evaluation.ofPoints(labels, Difficulty.of(labels, 2), points, null);
        assertThat(evaluation.ambiguity().bins()).containsExactly(new Curve.Bin(0.5, 0.75, 1, 0.5, 0));
        assertThat(evaluation.variability().bins())
                .containsExactly(new Curve.Bin(0, 0.1, 2, (2 / 3.0) / 2, 0), new Curve.Bin(0.9, 1, 1, 1, 1));
        assertThat(evaluation.variability().auc(Curve.Bin::ari)).isCloseTo(0.5, within(1e-12));
    }

    @Test
    void aTieGoesToMoreMentionsAndThenToTheLowerCodePoint() {
        // In UTF-16 the emoji sorts before U+FB01; by code point it comes after.
        Labels equal = labels("🎉 X", "\uFB01 X");
        assertThat(Centroids.of(Matrix.zeros(2, 1), equal.gold()).assign(Matrix.zeros(1, 1)))
                .containsExactly(equal.gold()[1]);
        Matrix nearlyTied = new Matrix(3, 1, new double[] {0, 0.009, 0.009});
        assertThat(Centroids.of(nearlyTied, new int[] {0, 1, 1}).assign(new Matrix(2, 1, new double[] {0, -0.01})))
                .containsExactly(1, 0);
    }
}
