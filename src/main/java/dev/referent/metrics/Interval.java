package dev.referent.metrics;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A value with its 95% interval.
 *
 * @param low NaN, as is {@code high}, for the mean of a single value. JSON has null there.
 * @param values each seed's, where the interval is over seeds, and otherwise empty
 */
public record Interval(double value, double low, double high, List<Double> values) {
    /** What a quantity can be. A t interval over a few values can reach further, and is cut to this. */
    public enum Scale {
        /** An accuracy or an F1. */
        SHARE(0, 1),
        /** A correlation, or a difference of shares. */
        SIGNED_SHARE(-1, 1),
        /** A loss or a divergence. */
        POSITIVE(0, Double.POSITIVE_INFINITY),
        ANY(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

        private final double least;
        private final double most;

        Scale(double least, double most) {
            this.least = least;
            this.most = most;
        }

        private double cut(double end) {
            return Math.max(least, Math.min(most, end));
        }
    }

    /** As reports and studies store it. */
    record JsonForm(
            double value,
            @Nullable Double low,
            @Nullable Double high,

            @JsonInclude(JsonInclude.Include.NON_EMPTY) @Nullable
            List<Double> values) {}

    public Interval(double value, double low, double high) {
        this(value, low, high, List.of());
    }

    /** The mean of independent values, with Student's interval. */
    public static Interval ofMean(Scale scale, double... values) {
        double mean = Means.mean(values);
        double margin = Means.margin(values);
        return new Interval(mean, scale.cut(mean - margin), scale.cut(mean + margin));
    }

    /** As {@link #ofMean}, and it keeps the values. */
    public static Interval overSeeds(Scale scale, double... values) {
        Interval mean = ofMean(scale, values);
        return new Interval(
                mean.value, mean.low, mean.high, Arrays.stream(values).boxed().toList());
    }

    public boolean hasEnds() {
        return !Double.isNaN(low);
    }

    @JsonValue
    JsonForm toJson() {
        return hasEnds() ? new JsonForm(value, low, high, values) : new JsonForm(value, null, null, values);
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Interval fromJson(JsonForm json) {
        return new Interval(
                json.value(),
                Objects.requireNonNullElse(json.low(), Double.NaN),
                Objects.requireNonNullElse(json.high(), Double.NaN),
                Objects.requireNonNullElse(json.values(), List.of()));
    }
}
