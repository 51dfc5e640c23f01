package dev.referent.model;

import dev.referent.tensor.Activation;
import dev.referent.tensor.Backend;
import dev.referent.tensor.DeviceChoice;
import dev.referent.tensor.Kernels;
import dev.referent.tensor.Tensor;
import dev.referent.tensor.Tensors;
import java.util.List;

/** Where and how precisely a model runs. */
public record Compute(DeviceChoice device, Precision precision) {
    private static final int TIMED_WIDTH = 1024;
    private static final int PRODUCTS_PER_ROUND = 8;
    private static final long TIMED_NANOS = 500_000_000;

    /** For these layers, or for all if the list is empty. */
    public EncoderSettings settings(List<Integer> layers) {
        return new EncoderSettings(Pooling.LAST, precision, device, layers);
    }

    /** The floating-point operations a second that a model's products reach just now. Takes half a second. */
    public double measureSpeed() {
        Backend backend = Backend.choose(device);
        Kernels kernels = precision.usableOn(backend).kernels(backend);
        try (Tensors owner = new Tensors()) {
            Tensor x = owner.own(kernels.forLinear(owner.own(kernels.zeros(kernels.batchTokens(), TIMED_WIDTH))));
            Kernels.Linear linear = kernels.load(
                    owner.own(kernels.zeros(TIMED_WIDTH, TIMED_WIDTH)), owner.own(kernels.zeros(TIMED_WIDTH)), owner);
            Tensor firstRow = owner.own(kernels.indices(new long[1]));
            round(kernels, x, linear, firstRow); // compiles the kernel
            long start = System.nanoTime();
            long rounds = 0;
            for (; System.nanoTime() - start < TIMED_NANOS; rounds++) {
                round(kernels, x, linear, firstRow);
            }
            double operations = 2.0 * kernels.batchTokens() * TIMED_WIDTH * TIMED_WIDTH * PRODUCTS_PER_ROUND * rounds;
            return operations / ((System.nanoTime() - start) / 1e9);
        }
    }

    /** Ends by reading a row, which makes a GPU finish. */
    private static void round(Kernels kernels, Tensor x, Kernels.Linear linear, Tensor firstRow) {
        for (int i = 1; i < PRODUCTS_PER_ROUND; i++) {
            kernels.linear(x, linear, Activation.GELU).close();
        }
        try (Tensor product = kernels.linear(x, linear, Activation.GELU);
                Tensor row = kernels.rows(product, firstRow)) {
            row.floats();
        }
    }
}
