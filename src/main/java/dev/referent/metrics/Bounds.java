package dev.referent.metrics;

import org.jspecify.annotations.Nullable;

/** A mean, with its 95% t interval where there are two values or more. */
public record Bounds(
        double value, @Nullable Double low, @Nullable Double high) {
    public static Bounds of(double... values) {
        return Means.interval(values)
                .map(interval -> new Bounds(interval.value(), interval.low(), interval.high()))
                .orElseGet(() -> new Bounds(Means.mean(values), null, null));
    }
}
