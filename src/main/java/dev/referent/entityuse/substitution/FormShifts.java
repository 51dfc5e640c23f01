package dev.referent.entityuse.substitution;

import dev.referent.corpus.Mention;
import dev.referent.corpus.Sentence;
import dev.referent.entityuse.Samples;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** How far a substitute lies from the form that it replaces, in frequency and in topics. */
final class FormShifts {
    private static final double SMOOTHING = 1e-8;

    /** For each form, its mentions in each topic, and last those in texts without one. */
    private final Map<String, int[]> counts = new HashMap<>();

    private final int topics;

    /** The texts must hold every form that is asked about. */
    FormShifts(List<Sentence> texts) {
        List<String> names = texts.stream()
                .map(Sentence::topic)
                .filter(Objects::nonNull)
                .distinct()
                .sorted()
                .toList();
        topics = names.size();
        for (Sentence text : texts) {
            int topic = text.topic() == null ? topics : names.indexOf(text.topic());
            for (Mention mention : Samples.outermost(text.mentions())) {
                counts.computeIfAbsent(text.form(mention), form -> new int[topics + 1])[topic]++;
            }
        }
    }

    /** The logarithm of the form's count less that of its substitute's: positive where the substitute is rarer. */
    double frequency(SubstitutedText.Swap swap) {
        return Math.log(Arrays.stream(of(swap.was())).sum())
                - Math.log(Arrays.stream(of(swap.now())).sum());
    }

    /** KL(form || substitute), between their distributions over the topics. */
    double topic(SubstitutedText.Swap swap) {
        double[] was = distribution(swap.was());
        double[] now = distribution(swap.now());
        double divergence = 0;
        for (int topic = 0; topic < topics; topic++) {
            divergence += was[topic] * Math.log(was[topic] / now[topic]);
        }
        return divergence;
    }

    private double[] distribution(String form) {
        double total = Arrays.stream(of(form), 0, topics).sum() + topics * SMOOTHING;
        return Arrays.stream(of(form), 0, topics)
                .mapToDouble(count -> (count + SMOOTHING) / total)
                .toArray();
    }

    private int[] of(String form) {
        return Objects.requireNonNull(counts.get(form));
    }
}
