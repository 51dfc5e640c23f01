package dev.referent.metrics;

import dev.referent.base.Progress;
import dev.referent.tensor.Matrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * F1 by the number of dimensions.
 *
 * @param layer null for a baseline
 * @param plateau the first window between two points in which F1 is flat; null where none is
 */
public record Sweep(
        @Nullable Integer layer,
        List<Point> points,
        @Nullable Window plateau) {
    public static final int MOST_DIMENSIONS = 200;

    private static final int[] DIMENSIONS = {1, 2, 5, 10, 20, 30, 50, 100, MOST_DIMENSIONS};
    private static final double FLAT_SLOPE = 0.005;

    /** F1 in the first so many dimensions. */
    public record Point(int dimensions, double f1) {}

    /** From one number of dimensions to the next. */
    public record Window(int from, int to) {}

    /** Ends at the points' own number of columns, where that is under {@link #MOST_DIMENSIONS}. */
    public static Sweep of(@Nullable Integer layer, Matrix points, int[] gold, Progress progress, String task) {
        int[] sizes = Arrays.stream(DIMENSIONS)
                .map(d -> Math.min(d, points.columns()))
                .filter(d -> d > 0)
                .distinct()
                .toArray();
        int total = Arrays.stream(sizes).sum();
        int done = 0;
        List<Point> scores = new ArrayList<>();
        for (int size : sizes) {
            progress.update(task, done, total, Progress.Unit.ITEMS);
            Matrix kept = points.columns(0, size);
            scores.add(new Point(
                    size,
                    Agreement.of(gold, Centroids.of(kept, gold).assign(kept)).f1()));
            done += size;
        }
        progress.update(task, total, total, Progress.Unit.ITEMS);
        return new Sweep(layer, scores, plateau(scores));
    }

    static @Nullable Window plateau(List<Point> points) {
        for (int i = 1; i < points.size(); i++) {
            Point left = points.get(i - 1);
            Point right = points.get(i);
            if (Math.abs(right.f1() - left.f1()) / (right.dimensions() - left.dimensions()) < FLAT_SLOPE) {
                return new Window(left.dimensions(), right.dimensions());
            }
        }
        return null;
    }
}
