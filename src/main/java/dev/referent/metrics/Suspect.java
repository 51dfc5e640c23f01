package dev.referent.metrics;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A mention whose label may be wrong, since its held-out assignment is another entity by a wide margin.
 *
 * @param mention its number in the labels
 * @param suggested the number of that entity
 * @param margin of that entity over the mention's own
 */
public record Suspect(int mention, int suggested, double margin) {
    public static final double LEAST_MARGIN = 0.1;

    /** The most suspect first. None without held-out assignments. */
    public static List<Suspect> ranked(Evaluation evaluation) {
        int[] heldOut = evaluation.heldOut();
        HeldOutDistances distances = evaluation.heldOutDistances();
        return heldOut == null || distances == null ? List.of() : ranked(heldOut, distances);
    }

    static List<Suspect> ranked(int[] heldOut, HeldOutDistances distances) {
        return IntStream.range(0, heldOut.length)
                .filter(i -> !Float.isNaN(distances.own()[i]))
                .mapToObj(i -> new Suspect(
                        i,
                        heldOut[i],
                        HeldOutDistances.margin(
                                distances.assigned()[i], distances.own()[i])))
                .filter(suspect -> suspect.margin >= LEAST_MARGIN)
                .sorted(Comparator.comparingDouble(Suspect::margin).reversed())
                .toList();
    }
}
