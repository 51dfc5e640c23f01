package dev.referent.metrics;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Two ids that may name one entity, since held-out mentions of each are taken for the other.
 *
 * @param a the lower of the two entities' numbers
 * @param confused the mentions of either that went to the other
 * @param mentions all those of the two
 */
public record Duplicate(int a, int b, int confused, int mentions) {
    /** One stray mention says more about that mention than about the ids. */
    public static final int LEAST_CONFUSED = 2;

    private record Pair(int a, int b) {}

    /** About a half where the model cannot tell the two apart. */
    public double rate() {
        return (double) confused / mentions;
    }

    /** By rate, and the larger first among equals. None without held-out assignments. */
    public static List<Duplicate> ranked(Labels labels, Evaluation evaluation) {
        int[] heldOut = evaluation.heldOut();
        return heldOut == null
                ? List.of()
                : ranked(labels.gold(), heldOut, labels.entities().size());
    }

    static List<Duplicate> ranked(int[] gold, int[] heldOut, int entities) {
        int[] sizes = new int[entities];
        Map<Pair, Integer> confused = new HashMap<>();
        for (int i = 0; i < gold.length; i++) {
            sizes[gold[i]]++;
            if (heldOut[i] != gold[i] && heldOut[i] != HeldOut.LEFT_OUT) {
                confused.merge(new Pair(Math.min(gold[i], heldOut[i]), Math.max(gold[i], heldOut[i])), 1, Integer::sum);
            }
        }
        return confused.entrySet().stream()
                .filter(count -> count.getValue() >= LEAST_CONFUSED)
                .map(count -> {
                    Pair pair = count.getKey();
                    return new Duplicate(pair.a, pair.b, count.getValue(), sizes[pair.a] + sizes[pair.b]);
                })
                .sorted(Comparator.comparingDouble(Duplicate::rate)
                        .thenComparingInt(Duplicate::mentions)
                        .reversed()
                        .thenComparingInt(Duplicate::a)
                        .thenComparingInt(Duplicate::b))
                .toList();
    }
}
