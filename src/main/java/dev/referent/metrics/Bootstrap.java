package dev.referent.metrics;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntUnaryOperator;

/**
 * A score, and its value on each resample of the entities. An entity is drawn with all its mentions, and nothing is
 * fitted again. The draws depend only on the number of entities, so two scores of the same mentions are paired.
 */
public record Bootstrap(double value, double[] resampled) {
    private static final int RESAMPLES = 1000;
    private static final long SEED = 1;

    /** F1. Whether a mention counts towards Purity is decided once, in the whole corpus. */
    public static Bootstrap f1(int[] gold, int[] cluster) {
        Map<Integer, Integer> majority = majorities(gold, cluster);
        Bootstrap purity = mean(gold, i -> Objects.equals(majority.get(cluster[i]), gold[i]) ? 1 : 0);
        return purity.combine(accuracy(gold, cluster), Agreement::harmonic);
    }

    /** The share of mentions that went to their own entity, which is Inverse Purity. */
    public static Bootstrap accuracy(int[] gold, int[] cluster) {
        return mean(gold, i -> gold[i] == cluster[i] ? 1 : 0);
    }

    /** The paired difference. Both must be scores of the same mentions. */
    public Bootstrap minus(Bootstrap other) {
        return combine(other, (a, b) -> a - b);
    }

    /** Leaves out 2.5% of the resamples at each end. */
    public Interval interval() {
        double[] sorted = resampled.clone();
        Arrays.sort(sorted);
        int tail = sorted.length / 40;
        return new Interval(value, sorted[tail], sorted[sorted.length - 1 - tail]);
    }

    /** The mean of a mark over the mentions, of which there is one at least. */
    private static Bootstrap mean(int[] gold, IntUnaryOperator mark) {
        int[] entities = Arrays.stream(gold).distinct().sorted().toArray();
        int[] mentions = new int[entities.length];
        int[] marks = new int[entities.length];
        for (int i = 0; i < gold.length; i++) {
            int e = Arrays.binarySearch(entities, gold[i]);
            mentions[e]++;
            marks[e] += mark.applyAsInt(i);
        }
        SplittableRandom random = new SplittableRandom(SEED);
        double[] resampled = new double[RESAMPLES];
        Arrays.setAll(resampled, unused -> draw(marks, mentions, random));
        return new Bootstrap((double) Arrays.stream(marks).sum() / gold.length, resampled);
    }

    private static double draw(int[] marks, int[] mentions, SplittableRandom random) {
        long marked = 0;
        long all = 0;
        for (int i = 0; i < marks.length; i++) {
            int e = random.nextInt(marks.length);
            marked += marks[e];
            all += mentions[e];
        }
        return (double) marked / all;
    }

    /** Each cluster's most frequent entity, the lower number among equals. */
    private static Map<Integer, Integer> majorities(int[] gold, int[] cluster) {
        Map<Integer, Tally> tallies = new HashMap<>();
        for (int i = 0; i < gold.length; i++) {
            tallies.computeIfAbsent(cluster[i], unused -> new Tally()).add(gold[i]);
        }
        Map<Integer, Integer> majority = new HashMap<>();
        tallies.forEach((c, tally) -> majority.put(c, tally.ranked().get(0)));
        return majority;
    }

    private Bootstrap combine(Bootstrap other, DoubleBinaryOperator operator) {
        double[] combined = new double[resampled.length];
        Arrays.setAll(combined, r -> operator.applyAsDouble(resampled[r], other.resampled[r]));
        return new Bootstrap(operator.applyAsDouble(value, other.value), combined);
    }
}
