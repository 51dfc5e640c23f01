package dev.referent.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Splits sentences into batches of nearly equal work, so that lanes finish together. */
final class BatchPlan {
    /** Under this, a batch spends its time reading the weights, and sharing one batch among the cores is faster. */
    private static final int MIN_TOKENS = 128;

    private BatchPlan() {}

    /**
     * The indices of each batch's sentences, longest first. Sentences without mentions are left out.
     *
     * @param mayShareCores whether one batch may run on all cores; if not, even a few sentences go to different lanes
     */
    static List<List<Integer>> of(List<Tokenized> sentences, int batchTokens, int lanes, boolean mayShareCores) {
        List<Integer> longestFirst = IntStream.range(0, sentences.size())
                .filter(i -> sentences.get(i).mentions() > 0)
                .boxed()
                .sorted(Comparator.comparingInt(i -> -sentences.get(i).tokens()))
                .toList();
        long tokens = sentences.stream().mapToLong(Tokenized::tokens).sum();
        int side = mayShareCores && tokens < (long) lanes * MIN_TOKENS ? 1 : lanes;
        int rounds = (int) Math.ceil((double) tokens / side / batchTokens);
        int[] loads = new int[Math.min(rounds * side, longestFirst.size())];

        List<List<Integer>> batches = new ArrayList<>();
        for (int b = 0; b < loads.length; b++) {
            batches.add(new ArrayList<>());
        }
        for (int index : longestFirst) {
            int lightest = lightest(loads);
            batches.get(lightest).add(index);
            loads[lightest] += sentences.get(index).tokens();
        }
        return batches;
    }

    private static int lightest(int[] loads) {
        int lightest = 0;
        for (int b = 1; b < loads.length; b++) {
            if (loads[b] < loads[lightest]) {
                lightest = b;
            }
        }
        return lightest;
    }
}
