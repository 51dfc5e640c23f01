package dev.referent.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.referent.tensor.Backend;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The vectors hold small integers, so every sum is exact. */
class FoldMomentsTest {
    private static final int WIDTH = 101;
    private static final int ROWS = 3000;

    private final Random random = new Random(1);
    private final float[] values = new float[ROWS * WIDTH];
    private final Vectors vectors = Vectors.of(values, WIDTH);

    @Test
    void sumsThatFollowAdditionsRemovalsAndAChangeOfFoldsAreThoseOfTheMentionsThatRemain() {
        IntStream.range(0, values.length).forEach(i -> values[i] = random.nextInt(100));
        List<LabelledMention> all = IntStream.range(0, ROWS)
                .mapToObj(row -> new LabelledMention(
                        row,
                        "e" + random.nextInt(30),
                        "f",
                        null,
                        null,
                        new LabelledMention.Source("s" + row, "d" + row / 40, random.nextInt(5)),
                        0))
                .toList();
        FoldScatters scatters = null;
        for (Folds folds : List.of(Folds.SENTENCE, Folds.SENTENCE, Folds.DOCUMENT, Folds.DOCUMENT, Folds.DOCUMENT)) {
            Labels labels = new Labels(
                    all.stream().filter(unused -> random.nextInt(4) > 0).toList(), folds);
            try (FoldMoments moments = new FoldMoments(labels, vectors, scatters, Backend.CPU_PORTABLE)) {
                int fold = random.nextInt(Folds.COUNT);
                assertSums(
                        moments.without(fold),
                        labels,
                        labels.where(i -> folds.of(labels.mention(i).source()) != fold));
                assertSums(moments.all(), labels, labels.all());
                scatters = moments.scatters();
            }
        }
    }

    private void assertSums(Moments moments, Labels labels, int[] mentions) {
        long[] counts = new long[labels.entities().size()];
        double[] sums = new double[counts.length * WIDTH];
        double[] scatter = new double[WIDTH * (WIDTH + 1) / 2];
        for (int mention : mentions) {
            float[] vector = vectors.get(labels.mention(mention).row());
            int entity = labels.gold()[mention];
            counts[entity]++;
            int at = 0;
            for (int i = 0; i < WIDTH; i++) {
                sums[entity * WIDTH + i] += vector[i] - moments.origin[i];
                for (int j = 0; j <= i; j++) {
                    scatter[at++] += (vector[i] - moments.origin[i]) * (vector[j] - moments.origin[j]);
                }
            }
        }
        assertThat(moments.counts).isEqualTo(counts);
        assertThat(moments.sums.matrix(WIDTH).values()).containsExactly(sums, within(0.0));
        assertThat(FoldScatters.pack(moments.scatter, WIDTH)).containsExactly(scatter, within(0.0));
    }
}
