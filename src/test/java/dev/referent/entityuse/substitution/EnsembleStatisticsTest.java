package dev.referent.entityuse.substitution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.referent.corpus.Mention;
import dev.referent.corpus.Sentence;
import dev.referent.metrics.EnsemblePrediction;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Four documents of label 0 and two seeds. Only random-mention changes anything. */
class EnsembleStatisticsTest {
    private static final List<Sentence> DOCUMENTS =
            Stream.of("A", "B", "C", "D").map(EnsembleStatisticsTest::document).toList();
    private static final EnsemblePrediction RIGHT =
            new EnsemblePrediction(new double[] {0.1, 0.2}, new double[] {1, 1}, 0.01, 0, 0.9);
    private static final List<EnsemblePrediction> SWAPPED = List.of(
            new EnsemblePrediction(new double[] {1, 3}, new double[] {1, 1}, 0.01, 0, 0.9),
            new EnsemblePrediction(new double[] {2, 2}, new double[] {0, 1}, 0.21, 1, 0.6),
            new EnsemblePrediction(new double[] {3, 1}, new double[] {0, 0}, 0.01, 1, 0.8),
            RIGHT);
    private static final List<SubstitutedText> REWRITES =
            List.of(swap("A", "D"), swap("B", "D"), swap("C", "D"), new SubstitutedText("D", List.of()));
    private static final EnsembleStatistics FINDINGS = new EnsembleStatistics(
            DOCUMENTS,
            List.of("sea", "city"),
            Collections.nCopies(6, REWRITES),
            Arrays.stream(Substitution.values())
                    .map(s -> s == Substitution.RANDOM_MENTION ? SWAPPED : Collections.nCopies(4, RIGHT))
                    .toList());

    @Test
    void scoresAreBySeedAndTestsArePairedOverDocuments() {
        SubstitutionResult.Condition condition = FINDINGS.conditions().get(3);
        SubstitutionResult.PairedTest test = FINDINGS.tests().get(2);

        assertThat(condition.accuracy().values()).containsExactly(0.5, 0.75);
        assertThat(condition.uncertainty().value()).isCloseTo(0.06, within(1e-12));
        assertThat(condition.flipped()).isEqualTo(2);
        assertThat(test.substitution()).isEqualTo(Substitution.RANDOM_MENTION);
        assertThat(test.difference().value()).isEqualTo(-0.375);
        assertThat(test.p()).isCloseTo(0.21517, within(1e-5)); // scipy.stats.ttest_1samp([0, -0.5, -1, 0], 0)
        assertThat(test.pOverSeeds()).isCloseTo(1 - 2 * Math.atan(3) / Math.PI, within(1e-12));
        assertThat(test.uncertaintyDifference().value()).isCloseTo(0.05, within(1e-12));
    }

    @Test
    void correlationsAreForEachSeedAndLeaveOutDocumentsWithoutMentions() {
        FormShifts shifts = new FormShifts(Stream.of("A", "B", "B", "C", "C", "C", "C", "D")
                .map(EnsembleStatisticsTest::document)
                .toList());

        List<SubstitutionResult.Correlation> correlations = FINDINGS.correlations(shifts);

        assertThat(correlations.get(0).documents()).isEqualTo(3);
        assertThat(correlations.get(0).r().values().get(0)).isCloseTo(1, within(1e-12));
        assertThat(correlations.get(0).r().values().get(1)).isCloseTo(-1, within(1e-12));
        assertThat(correlations.get(1).r()).as("without topics").isNull();
    }

    /** With two seeds, t is 12.7: uncut, the accuracy's interval would run from -0.96 to 2.21. */
    @Test
    void noIntervalReachesPastWhatItsQuantityCanBe() {
        SubstitutionResult.Condition condition = FINDINGS.conditions().get(3);
        FormShifts shifts = new FormShifts(Stream.of("A", "B", "B", "C", "C", "C", "D")
                .map(EnsembleStatisticsTest::document)
                .toList());

        assertThat(condition.accuracy()).extracting("value", "low", "high").containsExactly(0.625, 0.0, 1.0);
        assertThat(condition.overDocuments()).extracting("low", "high").containsExactly(0.0, 1.0);
        assertThat(condition.uncertainty().low()).isZero();
        assertThat(FINDINGS.tests().get(2).difference().low()).isEqualTo(-1);
        assertThat(FINDINGS.correlations(shifts).get(0).r())
                .extracting("low", "high")
                .containsExactly(-1.0, 1.0);
    }

    @Test
    void theSurestFlipComesFirst() {
        assertThat(FINDINGS.flips()).map(SubstitutionResult.Flip::id).containsExactly("C", "B");
        assertThat(FINDINGS.flips().get(0).after()).isEqualTo("city");
        assertThat(FINDINGS.flips().get(0).parts()).containsExactly(new SubstitutedText.Part("D", "C"));
    }

    @Test
    void noDocumentThatAModelHasSeenIsEvaluated() {
        List<Sentence> all =
                IntStream.range(0, 20).mapToObj(n -> document("text " + n)).toList();
        List<Sentence> seen =
                IntStream.range(0, 10).mapToObj(n -> document("text\n " + n)).toList();

        StudyDocuments choice = StudyDocuments.of(all, seen, all.subList(8, 14), 100, 100);

        assertThat(choice.evaluated()).containsExactlyInAnyOrderElementsOf(all.subList(10, 14));
        assertThat(choice.all()).containsExactlyInAnyOrderElementsOf(all);
        assertThat(StudyDocuments.of(all, seen, List.of(), 3, 2).evaluated())
                .hasSize(3)
                .isSubsetOf(all.subList(10, 20));
        assertThatThrownBy(() -> StudyDocuments.of(all.subList(0, 10), seen, List.of(), 3, 2))
                .hasMessageContaining("every one");
    }

    private static Sentence document(String form) {
        return new Sentence(form, form, List.of(new Mention(0, 1, null)));
    }

    private static SubstitutedText swap(String was, String now) {
        return new SubstitutedText(now, List.of(new SubstitutedText.Swap(0, 1, was, now)));
    }
}
