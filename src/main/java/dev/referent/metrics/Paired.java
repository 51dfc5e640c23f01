package dev.referent.metrics;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.TDistribution;
import org.jspecify.annotations.Nullable;

/** The paired t test. */
public final class Paired {
    /** 0.3 - 0.2 and 0.2 - 0.1 differ by less, and would otherwise give an enormous t. */
    private static final double ROUNDING = 1e-12;

    private Paired() {}

    /** {@code a - b}, pair by pair. */
    public static double[] differences(double[] a, double[] b) {
        return IntStream.range(0, a.length).mapToDouble(i -> a[i] - b[i]).toArray();
    }

    /** Two-sided. Null where the differences have no spread, unless they are all 0. */
    public static @Nullable Double p(double[] differences) {
        int n = differences.length;
        if (n < 2) {
            return null;
        }
        double mean = Means.mean(differences);
        double deviation = Math.sqrt(
                Arrays.stream(differences).map(d -> (d - mean) * (d - mean)).sum() / (n - 1));
        if (deviation < ROUNDING) {
            return Math.abs(mean) < ROUNDING ? Double.valueOf(1) : null;
        }
        return 2 * TDistribution.of(n - 1.0).survivalProbability(Math.abs(mean) * Math.sqrt(n) / deviation);
    }
}
