package dev.referent.metrics;

import dev.referent.tensor.Backend;
import dev.referent.tensor.RowBatches;
import dev.referent.tensor.Script;
import dev.referent.tensor.Tensor;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Each entity's count and sum, and the scatter of all mentions, on a device. They are all that a projection and its
 * centroids need. Not thread-safe.
 *
 * <p>Sums are taken about an origin, one of the vectors, because hidden states lie far from zero and the variance would
 * drown in the square of the mean.
 */
public final class Moments implements AutoCloseable {
    final Backend backend;
    final double[] origin;
    final long[] counts; // by entity number
    final Tensor sums; // [entities, width]
    final Tensor scatter; // [width, width], the lower triangle
    /** The squared lengths of all that was ever summed: the scale of the rounding that subtractions leave. */
    double turnover;

    /** Of no mention yet. */
    Moments(int entities, double[] origin, Backend backend) {
        this.backend = backend;
        this.origin = origin;
        counts = new long[entities];
        sums = zeros(entities, origin.length, backend);
        try {
            scatter = zeros(origin.length, origin.length, backend);
        } catch (RuntimeException e) {
            sums.close();
            throw e;
        }
    }

    static Script kernels() {
        return Script.beside(Moments.class, "moments");
    }

    static Tensor zeros(int rows, int columns, Backend backend) {
        return kernels().call("zeros", new long[] {rows, columns}, backend.device());
    }

    static double[] origin(float[] vector) {
        return IntStream.range(0, vector.length).mapToDouble(i -> vector[i]).toArray();
    }

    static void addScatter(Tensor scatter, Tensor rows, int sign) {
        kernels().call("add_scatter", scatter, rows, sign).close();
    }

    static double trace(Tensor scatter) {
        try (Tensor trace = kernels().call("trace", scatter)) {
            return trace.matrix(1).get(0, 0);
        }
    }

    int width() {
        return origin.length;
    }

    /** How many have a mention. */
    int entities() {
        return (int) Arrays.stream(counts).filter(count -> count > 0).count();
    }

    /**
     * Adds these mentions to their entities' sums (sign 1), or takes them back (sign -1).
     *
     * @param alsoTo a scatter that gets the same, while the rows are in hand
     */
    void add(Labels labels, int[] mentions, Vectors vectors, int sign, @Nullable Tensor alsoTo) {
        RowBatches.forEach(
                mentions.length, origin, backend, vectors.select(labels.rows(mentions)), (from, to, rows) -> {
                    long[] entities = new long[to - from];
                    for (int i = from; i < to; i++) {
                        int entity = labels.gold()[mentions[i]];
                        entities[i - from] = entity;
                        counts[entity] += sign;
                    }
                    kernels()
                            .call("add_to_entities", sums, entities, rows, sign)
                            .close();
                    if (alsoTo != null) {
                        addScatter(alsoTo, rows, sign);
                    }
                });
    }

    /** Takes the values of moments of the same shape. */
    void set(Moments other) {
        System.arraycopy(other.counts, 0, counts, 0, counts.length);
        kernels().call("copy", sums, other.sums).close();
        kernels().call("copy", scatter, other.scatter).close();
        turnover = other.turnover;
    }

    @Override
    public void close() {
        sums.close();
        scatter.close();
    }
}
