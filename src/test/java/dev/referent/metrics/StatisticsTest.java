package dev.referent.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.referent.Expected;
import dev.referent.base.Json;
import org.junit.jupiter.api.Test;

/** The expected values are SciPy's, from {@code make_task_fixtures.py}. */
class StatisticsTest {
    private static final JsonNode SCIPY = Expected.json(Expected.scores("statistics.json"));

    @Test
    void intervalsPairedTestsAndCorrelationsAreThoseOfScipy() {
        assertThat(SCIPY.get("samples")).hasSize(6);
        for (JsonNode sample : SCIPY.get("samples")) {
            double[] x = doubles(sample.get("x"));
            double[] y = doubles(sample.get("y"));

            assertThat(Interval.ofMean(Interval.Scale.ANY, x).low())
                    .isCloseTo(sample.get("low").asDouble(), within(1e-8));
            assertThat(Interval.ofMean(Interval.Scale.ANY, x).high())
                    .isCloseTo(sample.get("high").asDouble(), within(1e-8));
            assertThat(Paired.p(Paired.differences(x, y)))
                    .isCloseTo(sample.get("p").asDouble(), within(1e-10));
            if (x.length > 2) {
                assertThat(Means.trend(x, y).orElseThrow().r())
                        .isCloseTo(sample.get("r").asDouble(), within(1e-10));
            }
        }
    }

    @Test
    void whatTheDataCannotTellIsLeftOut() {
        assertThat(Interval.ofMean(Interval.Scale.ANY, 0.5).hasEnds()).isFalse();
        assertThat(Paired.p(new double[] {0.1})).isNull();
        assertThat(Paired.p(new double[] {0.3 - 0.2, 0.2 - 0.1})).isNull();
        assertThat(Paired.p(new double[] {0, 0, 0})).isEqualTo(1);
    }

    @Test
    void anEnsemblesLossesAndUncertaintyAreThoseOfScipy() {
        JsonNode expected = SCIPY.get("ensemble");
        float[][] logits = Json.MAPPER.convertValue(expected.get("logits"), float[][].class);

        EnsemblePrediction prediction = EnsemblePrediction.of(logits, 0, 5, 2);

        assertThat(prediction.losses()).containsExactly(doubles(expected.get("lossesOfClass2")), within(1e-6));
        assertThat(prediction.uncertainty())
                .isCloseTo(expected.get("uncertainty").asDouble(), within(1e-6));
        assertThat(prediction.best()).isEqualTo(expected.get("best").asInt());
        assertThat(prediction.confidence()).isCloseTo(expected.get("confidence").asDouble(), within(1e-6));
    }

    @Test
    void twoSureSeedsThatDisagreeAreAsUncertainAsTwoCanBe() {
        EnsemblePrediction secondRow =
                EnsemblePrediction.of(new float[][] {{0, 0, 900, -900}, {0, 0, -900, 900}}, 1, 2, 0);

        assertThat(secondRow.uncertainty()).isCloseTo(Math.log(2), within(1e-12));
        assertThat(secondRow.hits()).containsExactly(1, 0);
        assertThat(secondRow.losses()).containsExactly(0, 1800);
    }

    private static double[] doubles(JsonNode array) {
        return array.valueStream().mapToDouble(JsonNode::asDouble).toArray();
    }
}
