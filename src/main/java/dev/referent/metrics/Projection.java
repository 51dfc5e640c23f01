package dev.referent.metrics;

import dev.referent.tensor.LinearAlgebra;
import dev.referent.tensor.Matrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A linear map from a layer's width to a few dimensions, the most discriminant first.
 *
 * @param origin subtracted first; it is the origin of the {@link Moments} that were fitted
 * @param weights [width, dimensions]
 */
public record Projection(double[] origin, Matrix weights) {
    private static final int BATCH = 1024;

    public int dimensions() {
        return weights.columns();
    }

    public double[] apply(float[] vector) {
        int k = dimensions();
        double[] values = weights.values();
        double[] point = new double[k];
        for (int i = 0; i < vector.length; i++) {
            double x = vector[i] - origin[i];
            for (int c = 0; c < k; c++) {
                point[c] += x * values[i * k + c];
            }
        }
        return point;
    }

    /** A row for each of these mentions. Reads a batch of vectors at a time. */
    public Matrix apply(Labels labels, int[] mentions, Vectors vectors) {
        Matrix points = Matrix.zeros(mentions.length, dimensions());
        for (int from = 0; from < mentions.length; from += BATCH) {
            List<float[]> batch = Arrays.stream(mentions, from, Math.min(from + BATCH, mentions.length))
                    .mapToObj(i -> vectors.get(labels.mention(i).row()))
                    .toList();
            double[] part =
                    LinearAlgebra.times(Moments.about(origin, batch), weights).values();
            System.arraycopy(part, 0, points.values(), from * dimensions(), part.length);
        }
        return points;
    }

    /** Each entity's sum, projected. The moments must have this projection's origin. */
    Map<String, Sum> apply(Moments moments) {
        List<Map.Entry<String, Sum>> sums = new ArrayList<>(moments.sums().entrySet());
        int width = moments.width();
        Matrix rows = Matrix.zeros(sums.size(), width);
        for (int r = 0; r < sums.size(); r++) {
            System.arraycopy(sums.get(r).getValue().values(), 0, rows.values(), r * width, width);
        }
        Matrix projected = LinearAlgebra.times(rows, weights);
        Map<String, Sum> result = new HashMap<>();
        for (int r = 0; r < sums.size(); r++) {
            result.put(
                    sums.get(r).getKey(),
                    new Sum(projected.row(r), sums.get(r).getValue().count()));
        }
        return result;
    }
}
