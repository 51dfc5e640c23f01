package dev.referent.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BatchPlanTest {
    @Test
    void everySentenceIsInOneBatchAndLanesGetEqualWork() {
        List<Tokenized> sentences = new Random(3)
                .ints(500, 5, 120)
                .mapToObj(BatchPlanTest::ofLength)
                .toList();
        List<List<Integer>> batches = BatchPlan.of(sentences, 512, 4, true);
        assertThat(batches.stream().flatMap(List::stream).sorted())
                .containsExactlyElementsOf(IntStream.range(0, 500).boxed().toList());
        assertThat(batches.size() % 4).isZero();
        assertThat(batches)
                .extracting(batch ->
                        batch.stream().mapToInt(i -> sentences.get(i).tokens()).sum())
                .allSatisfy(tokens -> assertThat(tokens).isBetween(460, 530));
    }

    @Test
    void aFewShortSentencesShareOneBatch() {
        assertThat(BatchPlan.of(List.of(ofLength(10), ofLength(30)), 512, 2, true))
                .containsExactly(List.of(1, 0));
    }

    @Test
    void whereABatchStaysOnOneCoreTheyTakeALaneEach() {
        assertThat(BatchPlan.of(List.of(ofLength(10), ofLength(30)), 512, 4, false))
                .containsExactly(List.of(1), List.of(0));
    }

    @Test
    void aSentenceLongerThanABatchIsKeptWhole() {
        assertThat(BatchPlan.of(List.of(ofLength(1000)), 512, 2, true)).containsExactly(List.of(0));
    }

    private static Tokenized ofLength(int tokens) {
        return new Tokenized(new long[tokens], new int[][] {{tokens - 1}});
    }
}
