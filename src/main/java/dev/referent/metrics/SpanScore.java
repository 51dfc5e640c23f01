package dev.referent.metrics;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** How many spans were found with both ends right. As in CoNLL's script, an I that follows no span begins one. */
public record SpanScore(double precision, double recall, double f1) {
    public static final int OUTSIDE = 0;
    public static final int BEGINS = 1;
    public static final int INSIDE = 2;

    /** Each list has a tag for each word of each sentence. */
    public static SpanScore of(List<int[]> gold, List<int[]> predicted) {
        long wanted = 0;
        long found = 0;
        long right = 0;
        for (int s = 0; s < gold.size(); s++) {
            Set<List<Integer>> goldSpans = spans(gold.get(s));
            Set<List<Integer>> predictedSpans = spans(predicted.get(s));
            wanted += goldSpans.size();
            found += predictedSpans.size();
            right += predictedSpans.stream().filter(goldSpans::contains).count();
        }
        return right == 0
                ? new SpanScore(0, 0, 0)
                : new SpanScore((double) right / found, (double) right / wanted, 2.0 * right / (found + wanted));
    }

    private static Set<List<Integer>> spans(int[] tags) {
        Set<List<Integer>> spans = new HashSet<>();
        for (int start = 0; start < tags.length; ) {
            int end = start + 1;
            if (tags[start] != OUTSIDE) {
                while (end < tags.length && tags[end] == INSIDE) {
                    end++;
                }
                spans.add(List.of(start, end));
            }
            start = end;
        }
        return spans;
    }
}
