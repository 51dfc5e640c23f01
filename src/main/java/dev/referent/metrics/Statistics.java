package dev.referent.metrics;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Means, paired tests and correlations. */
public final class Statistics {
    private Statistics() {}

    /** Of one value or more. */
    public static double mean(double[] values) {
        return Arrays.stream(values).average().orElseThrow();
    }

    /** {@code a - b}, pair by pair. */
    public static double[] differences(double[] a, double[] b) {
        return IntStream.range(0, a.length).mapToDouble(i -> a[i] - b[i]).toArray();
    }

    /** The two-sided p of a paired t test. Null where the differences have no spread, unless they are all 0. */
    public static @Nullable Double pairedP(double[] differences) {
        if (differences.length < 2) {
            return null;
        }
        if (isConstant(differences)) {
            return differences[0] == 0 ? Double.valueOf(1) : null;
        }
        return Student.twoSided(mean(differences) / standardError(differences), differences.length - 1);
    }

    /** Pearson's r; NaN with fewer than three pairs, or where a side is constant. */
    public static double pearson(double[] x, double[] y) {
        if (x.length < 3 || isConstant(x) || isConstant(y)) {
            return Double.NaN;
        }
        return comoment(x, y) / Math.sqrt(comoment(x, x) * comoment(y, y));
    }

    static double standardError(double[] values) {
        return Math.sqrt(comoment(values, values) / (values.length - 1) / values.length);
    }

    private static double comoment(double[] x, double[] y) {
        double meanX = mean(x);
        double meanY = mean(y);
        return IntStream.range(0, x.length).mapToDouble(i -> (x[i] - meanX) * (y[i] - meanY)).sum();
    }

    /** Up to rounding: 0.3 - 0.2 and 0.2 - 0.1 would otherwise give an enormous t. */
    private static boolean isConstant(double[] values) {
        return Arrays.stream(values).allMatch(value -> Math.abs(value - values[0]) < 1e-12);
    }
}
