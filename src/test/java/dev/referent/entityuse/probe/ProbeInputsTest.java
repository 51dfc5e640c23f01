package dev.referent.entityuse.probe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.referent.metrics.SpanScore;
import dev.referent.metrics.TagProbe;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProbeInputsTest {
    private static final int WIDTH = 64;
    private static final int TRAINED = 4000;
    private static final int WORDS = 8000;

    /** Names lie 8 deviations from the other words, so the best rule errs on about one word in 80,000. */
    @Test
    void aProbeDoesNotInventMentionsWhereTheyAreRare() {
        Random random = new Random(1);
        int[] tags = new int[WORDS];
        float[][] vectors = new float[WORDS][WIDTH];
        for (int word = 0; word < WORDS; word++) {
            tags[word] = word % 20 == 0 ? SpanScore.BEGINS : SpanScore.OUTSIDE;
            for (int i = 0; i < WIDTH; i++) {
                vectors[word][i] = (float) (random.nextGaussian() + tags[word]);
            }
        }

        ProbeInputs.prepare(vectors);
        TagProbe probe = new TagProbe(Arrays.copyOf(vectors, TRAINED), Arrays.copyOf(tags, TRAINED), 1);

        assertThat(IntStream.range(TRAINED, WORDS).filter(word -> probe.predict(vectors[word]) != tags[word]))
                .isEmpty();
    }
}
