package dev.referent.metrics;

import org.jspecify.annotations.Nullable;

/** A mean, with its 95% t interval where there are two values or more. */
public record Bounds(double value, @Nullable Double low, @Nullable Double high) {
    public static Bounds of(double... values) {
        double mean = Statistics.mean(values);
        if (values.length < 2) {
            return new Bounds(mean, null, null);
        }
        double reach = Student.critical(values.length - 1) * Statistics.standardError(values);
        return new Bounds(mean, mean - reach, mean + reach);
    }
}
