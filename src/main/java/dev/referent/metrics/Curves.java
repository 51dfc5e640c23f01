package dev.referent.metrics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;

/** Bins the scores of forms by ambiguity, and those of entities by variability. */
final class Curves {
    private static final double AMBIGUITY_BINS_PER_UNIT = 4;

    private Curves() {}

    /** {@code f1} and {@code ari} are indexed like the ambiguous forms. */
    static Curve overAmbiguity(Difficulty difficulty, double[] f1, double[] ari) {
        List<Curve.Bin> bins = new ArrayList<>();
        group(f1.length, f -> bin(difficulty.ambiguousForms().get(f).ambiguity(), AMBIGUITY_BINS_PER_UNIT))
                .forEach((bin, forms) -> bins.add(new Curve.Bin(
                        bin / AMBIGUITY_BINS_PER_UNIT,
                        (bin + 1) / AMBIGUITY_BINS_PER_UNIT,
                        forms.size(),
                        mean(forms, f -> f1[f]),
                        mean(forms, f -> ari[f]))));
        return new Curve(bins);
    }

    static Curve overVariability(Difficulty difficulty, Labels labels, int[] cluster, double[] localF1) {
        int[] binOf = Arrays.stream(difficulty.variability())
                .mapToInt(Variability::bin)
                .toArray();
        List<Curve.Bin> bins = new ArrayList<>();
        group(localF1.length, entity -> binOf[entity]).forEach((bin, entities) -> {
            int[] mentions = labels.where(i -> binOf[labels.gold()[i]] == bin);
            bins.add(new Curve.Bin(
                    (double) bin / Variability.BINS,
                    (bin + 1.0) / Variability.BINS,
                    entities.size(),
                    mean(entities, e -> localF1[e]),
                    Agreement.of(Labels.pick(labels.gold(), mentions), Labels.pick(cluster, mentions))
                            .ari()));
        });
        return new Curve(bins);
    }

    static int bin(double difficulty, double binsPerUnit) {
        return (int) (difficulty * binsPerUnit + 1e-9);
    }

    private static Map<Integer, List<Integer>> group(int count, IntUnaryOperator binOf) {
        Map<Integer, List<Integer>> groups = new TreeMap<>();
        for (int i = 0; i < count; i++) {
            groups.computeIfAbsent(binOf.applyAsInt(i), unused -> new ArrayList<>())
                    .add(i);
        }
        return groups;
    }

    private static double mean(List<Integer> members, IntToDoubleFunction score) {
        return members.stream().mapToDouble(score::applyAsDouble).average().orElseThrow();
    }
}
