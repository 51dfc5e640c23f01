package dev.referent.consistency;

import dev.referent.metrics.Bootstrap;
import dev.referent.metrics.Interval;
import dev.referent.metrics.Means;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How often a model picks a mention's entity over its nearest rival, given only the mention's state.
 *
 * @param note why there are no layers, or null
 */
public record Patching(@Nullable String note, int mentions, double chance, List<Layer> layers) {
    private static final double CHANCE = 0.5;
    private static final int BINS = 10;

    /** The mean accuracy of the entities whose local F1 lies in one tenth of its range, at their mean F1. */
    public record Bin(double f1, double accuracy, int entities) {}

    /**
     * One layer's answers. The rivals differ from layer to layer, and so does the baseline.
     *
     * @param baseline the accuracy on the same questions without a patch
     * @param sameName the questions whose two options read the same, so that only luck can answer them
     * @param r of an entity's accuracy with its local F1; null where either never varies, as is the slope
     */
    public record Layer(
            int layer,
            double accuracy,
            Interval interval,
            double baseline,
            Interval baselineInterval,
            int sameName,
            int entities,
            @Nullable Double r,
            @Nullable Double slope,
            List<Bin> bins) {

        /** The first three arrays have an entity for each sampled mention. {@code localF1} is by entity. */
        static Layer of(int layer, int[] gold, int[] answered, int[] unpatched, int sameName, double[] localF1) {
            Map<Integer, Double> byEntity = IntStream.range(0, gold.length)
                    .boxed()
                    .collect(Collectors.groupingBy(
                            i -> gold[i], TreeMap::new, Collectors.averagingInt(i -> answered[i] == gold[i] ? 1 : 0)));
            double[] f1 =
                    byEntity.keySet().stream().mapToDouble(e -> localF1[e]).toArray();
            double[] accuracy = byEntity.values().stream().mapToDouble(a -> a).toArray();
            Optional<Means.Trend> trend = Means.trend(f1, accuracy);
            List<Bootstrap> both = Bootstrap.accuracy(gold, List.of(answered, unpatched));
            Interval patched = both.get(0).interval();
            Interval baseline = both.get(1).interval();
            return new Layer(
                    layer,
                    patched.value(),
                    patched,
                    baseline.value(),
                    baseline,
                    sameName,
                    f1.length,
                    trend.map(Means.Trend::r).orElse(null),
                    trend.map(Means.Trend::slope).orElse(null),
                    bins(f1, accuracy));
        }

        private static List<Bin> bins(double[] f1, double[] accuracy) {
            return IntStream.range(0, BINS)
                    .mapToObj(bin -> IntStream.range(0, f1.length)
                            .filter(e -> Math.min(BINS - 1, (int) (f1[e] * BINS + 1e-9)) == bin)
                            .toArray())
                    .filter(members -> members.length > 0)
                    .map(members -> new Bin(mean(members, f1), mean(members, accuracy), members.length))
                    .toList();
        }

        private static double mean(int[] members, double[] values) {
            return Arrays.stream(members).mapToDouble(e -> values[e]).average().orElseThrow();
        }
    }

    Patching(int mentions, List<Layer> layers) {
        this(null, mentions, CHANCE, layers);
    }

    /** The reason follows a colon. */
    public static Patching none(String reason) {
        return new Patching("There is no patching: " + reason, 0, CHANCE, List.of());
    }
}
