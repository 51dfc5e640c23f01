package dev.referent.tensor;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * Dropout masks: zeros, and {@code 1 / (1 - rate)} elsewhere.
 *
 * <p>Drawing a number for each value is slow on a CPU. So one pool of values is drawn for each rate, and each row of a
 * mask is copied from a random place in it. That also makes masks the same on every device and after a resumption, which
 * libtorch's one global generator would not. Not thread-safe.
 */
public final class Dropout implements AutoCloseable {
    /** Gives the mask for a tensor, which the caller owns. */
    @FunctionalInterface
    public interface Masks {
        Tensor like(Tensor x, double rate);
    }

    /** A prime, so that no two rows of a mask start at the same place until there are this many. */
    private static final int STARTS = 131_071;

    private static final int WIDEST_ROW = 16_384;

    private final Kernels kernels;
    private final Map<Double, Tensor> pools = new HashMap<>();
    private final Tensor one;

    public Dropout(Kernels kernels) {
        this.kernels = kernels;
        one = placed(new float[] {1});
    }

    /** Masks that keep every value. */
    public Masks off() {
        return (x, rate) -> script().call("same", one);
    }

    /** The same seed gives the same masks in the same order. */
    public Masks seeded(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        return (x, rate) -> rate == 0
                ? off().like(x, rate)
                : script().call(
                                "mask",
                                x,
                                pools.computeIfAbsent(rate, this::pool),
                                STARTS,
                                random.nextInt(STARTS),
                                random.nextInt(1, STARTS));
    }

    @Override
    public void close() {
        pools.values().forEach(Tensor::close);
        one.close();
    }

    /** Exactly that share of zeros, shuffled, and then the start again: every column of a mask has a mean of one. */
    private Tensor pool(double rate) {
        float[] values = new float[STARTS + WIDEST_ROW];
        Arrays.fill(values, (int) Math.round(rate * STARTS), STARTS, (float) (1 / (1 - rate)));
        SplittableRandom random = new SplittableRandom(0);
        for (int i = STARTS - 1; i > 0; i--) {
            int other = random.nextInt(i + 1);
            float value = values[i];
            values[i] = values[other];
            values[other] = value;
        }
        System.arraycopy(values, 0, values, STARTS, WIDEST_ROW);
        return placed(values);
    }

    private Tensor placed(float[] values) {
        try (Tensor host = Tensor.of(values, values.length)) {
            return kernels.table(host);
        }
    }

    private static Script script() {
        return Script.named("tape");
    }
}
