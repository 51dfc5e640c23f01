package dev.referent.metrics;

import java.util.Arrays;
import java.util.Optional;
import org.apache.commons.statistics.distribution.TDistribution;

/** Statistics of small samples of independent values. */
public final class Means {
    /** The least-squares line of y on x, with Pearson's correlation. */
    public record Trend(double r, double slope) {}

    /** Beside the values' own size, a spread this small is rounding. */
    private static final double ROUNDING = 1e-12;

    private Means() {}

    /** Half the width of Student's 95% interval for the mean; NaN with fewer than two values. */
    static double margin(double[] values) {
        int n = values.length;
        if (n < 2) {
            return Double.NaN;
        }
        double error = Math.sqrt(products(values, values) / (n - 1) / n);
        return TDistribution.of(n - 1.0).inverseCumulativeProbability(0.975) * error;
    }

    /** Empty with fewer than three points, or where x or y never varies. */
    public static Optional<Trend> trend(double[] x, double[] y) {
        if (x.length < 3 || !varies(x) || !varies(y)) {
            return Optional.empty();
        }
        double xy = products(x, y);
        double xx = products(x, x);
        return Optional.of(new Trend(xy / Math.sqrt(xx * products(y, y)), xy / xx));
    }

    public static double mean(double[] values) {
        return Arrays.stream(values).average().orElseThrow();
    }

    private static boolean varies(double[] values) {
        return Arrays.stream(values).anyMatch(value -> Math.abs(value - values[0]) > ROUNDING * Math.abs(value));
    }

    private static double products(double[] a, double[] b) {
        double meanA = mean(a);
        double meanB = mean(b);
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += (a[i] - meanA) * (b[i] - meanB);
        }
        return sum;
    }
}
