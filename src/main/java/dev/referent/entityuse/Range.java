package dev.referent.entityuse;

import dev.referent.metrics.Bounds;
import dev.referent.metrics.Estimate;
import org.jspecify.annotations.Nullable;

/** What a quantity can be. A t interval over a few values can reach further, and is cut to this. */
public enum Range {
    /** An accuracy or an F1. */
    SHARE(0, 1),
    /** A correlation, or a difference of shares. */
    SIGNED_SHARE(-1, 1),
    /** A loss or a divergence. */
    POSITIVE(0, Double.POSITIVE_INFINITY),
    ANY(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

    private final double least;
    private final double most;

    Range(double least, double most) {
        this.least = least;
        this.most = most;
    }

    public Estimate estimate(double... values) {
        Estimate whole = Estimate.of(values);
        return new Estimate(whole.value(), cut(whole.low()), cut(whole.high()), whole.values());
    }

    public Bounds bounds(double... values) {
        Bounds whole = Bounds.of(values);
        return new Bounds(whole.value(), cut(whole.low()), cut(whole.high()));
    }

    private @Nullable Double cut(@Nullable Double end) {
        return end == null ? null : Double.valueOf(Math.max(least, Math.min(most, end)));
    }
}
