package dev.referent.metrics;

import dev.referent.base.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What makes a corpus hard, whatever the model.
 *
 * @param ambiguousForms in the order of their text
 * @param variability by entity number
 */
public record Difficulty(List<AmbiguousForm> ambiguousForms, double[] variability) {

    /**
     * A form that names several entities, each often enough.
     *
     * @param ambiguity the entropy of those entities' counts, in nats
     * @param mentions the form's mentions of those entities
     */
    public record AmbiguousForm(String form, double ambiguity, int entities, int[] mentions) {}

    public static Difficulty of(Labels labels, int minMentions) {
        Map<String, IntStream.Builder> byForm = new HashMap<>();
        for (int i = 0; i < labels.size(); i++) {
            byForm.computeIfAbsent(labels.mention(i).form(), unused -> IntStream.builder())
                    .add(i);
        }
        List<Set<String>> forms = Stream.<Set<String>>generate(TreeSet::new)
                .limit(labels.entities().size())
                .toList();
        List<AmbiguousForm> ambiguous = new ArrayList<>();
        byForm.forEach((form, own) -> {
            List<int[]> senses = byEntity(own.build().toArray(), labels.gold());
            senses.forEach(sense -> forms.get(labels.gold()[sense[0]]).add(form));
            senses.removeIf(sense -> sense.length < minMentions);
            if (senses.size() > 1) {
                int[] mentions = senses.stream().flatMapToInt(Arrays::stream).toArray();
                ambiguous.add(new AmbiguousForm(form, entropy(senses, mentions.length), senses.size(), mentions));
            }
        });
        ambiguous.sort(Comparator.comparing(AmbiguousForm::form, Texts.BY_CODE_POINT));
        return new Difficulty(
                ambiguous, forms.stream().mapToDouble(Variability::of).toArray());
    }

    /** The mentions of each entity among these, both ascending. */
    private static List<int[]> byEntity(int[] mentions, int[] gold) {
        long[] keys = new long[mentions.length];
        Arrays.setAll(keys, i -> (long) gold[mentions[i]] << Integer.SIZE | mentions[i]);
        Arrays.sort(keys);
        int[] sorted = new int[keys.length];
        Arrays.setAll(sorted, i -> (int) keys[i]);
        List<int[]> groups = new ArrayList<>();
        int from = 0;
        for (int to = 1; to <= sorted.length; to++) {
            if (to == sorted.length || gold[sorted[to]] != gold[sorted[from]]) {
                groups.add(Arrays.copyOfRange(sorted, from, to));
                from = to;
            }
        }
        return groups;
    }

    private static double entropy(List<int[]> senses, double total) {
        return senses.stream()
                .mapToDouble(sense -> sense.length / total)
                .map(p -> -p * Math.log(p))
                .sum();
    }
}
