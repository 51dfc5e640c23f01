package dev.referent.metrics;

import dev.referent.tensor.Matrix;
import dev.referent.tensor.RowProducts;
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

    /** A row for each of these mentions. Consecutive rows are read at once, and never reach the heap. */
    public Matrix apply(Labels labels, int[] mentions, Vectors vectors) {
        return RowProducts.offsetsTimes(mentions.length, origin, weights, (from, to, into) -> {
            for (int i = from; i < to; ) {
                long first = labels.mention(mentions[i]).row();
                int run = 1;
                while (i + run < to && labels.mention(mentions[i + run]).row() == first + run) {
                    run++;
                }
                vectors.read(first, run, into);
                i += run;
            }
        });
    }

    /** Each entity's sum, projected. The moments must have this projection's origin. */
    Map<String, Sum> apply(Moments moments) {
        List<Sum> sums = List.copyOf(moments.sums().values());
        Matrix projected = apply(sums);
        Map<String, Sum> result = new HashMap<>();
        int r = 0;
        for (String entity : moments.sums().keySet()) {
            result.put(entity, new Sum(projected.row(r), sums.get(r++).count()));
        }
        return result;
    }

    /** A row for each of these sums, which are about this projection's origin. */
    Matrix apply(List<Sum> sums) {
        return RowProducts.times(sums.stream().map(Sum::values).toList(), weights);
    }
}
