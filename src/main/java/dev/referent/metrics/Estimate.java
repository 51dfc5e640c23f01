package dev.referent.metrics;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value for each seed, their mean, and its 95% t interval where there are two seeds or more. */
public record Estimate(
        double value, @Nullable Double low, @Nullable Double high, List<Double> values) {
    public static Estimate of(double... values) {
        Bounds bounds = Bounds.of(values);
        return new Estimate(
                bounds.value(),
                bounds.low(),
                bounds.high(),
                Arrays.stream(values).boxed().toList());
    }
}
