package dev.referent.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TagProbeTest {
    @Test
    void aSpanCountsOnlyWithBothEndsRight() {
        SpanScore score = SpanScore.of(
                List.of(tags("BIOBBO"), tags("OBI"), tags("B")), List.of(tags("IIOBIO"), tags("OBO"), tags("I")));

        assertThat(score).isEqualTo(new SpanScore(2 / 4.0, 2 / 5.0, 4 / 9.0));
        assertThat(SpanScore.of(List.of(tags("OO")), List.of(tags("OO")))).isEqualTo(new SpanScore(0, 0, 0));
    }

    @Test
    void learnsTagsThatALineSeparatesWhateverTheScaleAndNothingFromNoise() {
        assertThat(heldOutAccuracy(8)).isGreaterThan(0.98);
        assertThat(heldOutAccuracy(0)).isBetween(0.28, 0.39);
    }

    private static double heldOutAccuracy(float signal) {
        Random random = new Random(1);
        int[] tags = random.ints(2000, 0, 3).toArray();
        float[][] vectors = new float[tags.length][9]; // the last column is constant
        for (int word = 0; word < tags.length; word++) {
            for (int i = 0; i < 8; i++) {
                vectors[word][i] =
                        (float) (500 + (random.nextGaussian() + (i == tags[word] ? signal : 0)) * Math.pow(10, i - 1));
            }
        }
        TagProbe.standardise(vectors);
        TagProbe probe = new TagProbe(Arrays.copyOf(vectors, 1000), Arrays.copyOf(tags, 1000), 1);
        return IntStream.range(1000, 2000)
                        .filter(word -> probe.predict(vectors[word]) == tags[word])
                        .count()
                / 1000.0;
    }

    private static int[] tags(String letters) {
        return letters.chars().map("OBI"::indexOf).toArray();
    }
}
