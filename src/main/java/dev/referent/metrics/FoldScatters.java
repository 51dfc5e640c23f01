package dev.referent.metrics;

import dev.referent.tensor.Tensor;
import java.util.List;

/**
 * The running sums that a layer keeps between refreshes: each fold's scatter. They are nearly all the work of a fit on
 * a large corpus, and the next refresh only adds and subtracts the mentions that have changed. Immutable.
 *
 * @param labels the mentions that they cover
 * @param triangles for each fold, the lower triangle row after row
 * @param turnover as in {@link Moments}
 */
public record FoldScatters(Labels labels, double[] origin, List<double[]> triangles, double turnover) {
    static double[] pack(Tensor scatter, int width) {
        return scatter.withDoubles(values -> {
            double[] triangle = new double[start(width)];
            for (int r = 0; r < width; r++) {
                values.get(r * width, triangle, start(r), r + 1);
            }
            return triangle;
        });
    }

    /** A tensor in main memory, which the caller owns. */
    Tensor unpack(int fold) {
        int width = origin.length;
        double[] zeros = new double[width];
        return Tensor.doubles(width, width, values -> {
            for (int r = 0; r < width; r++) {
                values.put(triangles.get(fold), start(r), r + 1).put(zeros, 0, width - r - 1);
            }
        });
    }

    private static int start(int row) {
        return row * (row + 1) / 2;
    }
}
