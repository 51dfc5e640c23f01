package dev.referent.analysis;

import dev.referent.base.Progress;
import dev.referent.base.ProgressCounter;
import dev.referent.metrics.DistanceRanks;
import dev.referent.tensor.Matrix;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * RSA between each two of some representations, over the mentions that both hold.
 *
 * @param values symmetric; null where one side's distances all tie
 */
public record Similarities(List<String> labels, List<List<@Nullable Double>> values) {

    /** A row of points for each key. */
    record Representation(String label, List<String> keys, Matrix points) {
        private DistanceRanks ranks(List<String> wanted) {
            Map<String, Integer> rows = new HashMap<>();
            keys.forEach(key -> rows.put(key, rows.size()));
            return DistanceRanks.of(points.pick(wanted.stream()
                    .mapToInt(key -> Objects.requireNonNull(rows.get(key)))
                    .toArray()));
        }
    }

    /** Representations mostly hold the same mentions, and then each is ranked once. */
    private record Ranked(int representation, List<String> keys) {}

    static Similarities of(List<Representation> all, Progress progress, String task) {
        ProgressCounter rows = new ProgressCounter(progress, task, all.size());
        Map<Ranked, DistanceRanks> known = new HashMap<>();
        Function<Ranked, DistanceRanks> rank =
                wanted -> all.get(wanted.representation()).ranks(wanted.keys());
        List<List<String>> sortedKeys =
                all.stream().map(one -> one.keys().stream().sorted().toList()).toList();
        Double[][] values = new Double[all.size()][all.size()];
        for (int i = 0; i < all.size(); i++) {
            for (int j = 0; j <= i; j++) {
                List<String> shared = shared(sortedKeys.get(i), sortedKeys.get(j));
                values[i][j] = known.computeIfAbsent(new Ranked(i, shared), rank)
                        .correlation(known.computeIfAbsent(new Ranked(j, shared), rank));
                values[j][i] = values[i][j];
            }
            rows.add(1);
        }
        return new Similarities(
                all.stream().map(Representation::label).toList(),
                Arrays.stream(values).map(Arrays::asList).toList());
    }

    boolean hasGaps() {
        return values.stream().flatMap(List::stream).anyMatch(Objects::isNull);
    }

    private static List<String> shared(List<String> a, List<String> b) {
        return a.equals(b) ? a : a.stream().filter(new HashSet<>(b)::contains).toList();
    }
}
