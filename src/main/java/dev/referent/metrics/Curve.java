package dev.referent.metrics;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Scores over a difficulty.
 *
 * @param bins those that hold something, easiest first
 */
public record Curve(List<Bin> bins) {

    /**
     * The difficulties from {@code from} up to {@code to}.
     *
     * @param count the forms (ambiguity) or entities (variability) in the bin
     */
    public record Bin(double from, double to, int count, double f1, double ari) {}

    /** The trapezoid area under a score, divided by the bins' span; null without a bin. */
    public @Nullable Double auc(ToDoubleFunction<Bin> score) {
        if (bins.size() < 2) {
            return bins.isEmpty() ? null : Double.valueOf(score.applyAsDouble(bins.get(0)));
        }
        double area = 0;
        for (int i = 1; i < bins.size(); i++) {
            Bin left = bins.get(i - 1);
            Bin right = bins.get(i);
            area += (right.from() - left.from()) * (score.applyAsDouble(left) + score.applyAsDouble(right)) / 2;
        }
        return area / (bins.get(bins.size() - 1).from() - bins.get(0).from());
    }
}
