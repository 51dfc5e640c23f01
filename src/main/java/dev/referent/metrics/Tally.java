package dev.referent.metrics;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Mentions counted by entity number. */
public final class Tally {
    private final Map<Integer, Integer> counts = new HashMap<>();
    private int total;

    public static Tally of(int[] entities) {
        Tally tally = new Tally();
        Arrays.stream(entities).forEach(tally::add);
        return tally;
    }

    public void add(int entity) {
        counts.merge(entity, 1, Integer::sum);
        total++;
    }

    public int count(int entity) {
        return counts.getOrDefault(entity, 0);
    }

    public int total() {
        return total;
    }

    /** How many entities occur. */
    public int entities() {
        return counts.size();
    }

    /** The entities that occur: the most frequent first, then by number. */
    public List<Integer> ranked() {
        return ranked(Comparator.naturalOrder());
    }

    /** The same, with another order among equals. */
    List<Integer> ranked(Comparator<Integer> ties) {
        return counts.keySet().stream()
                .sorted(mostFrequentFirst().thenComparing(ties))
                .toList();
    }

    Comparator<Integer> mostFrequentFirst() {
        return Comparator.comparingInt(entity -> -count(entity));
    }
}
