package dev.referent.tensor;

import java.util.List;

/**
 * Rounds a linear layer's inputs and weights to 8-bit integers. It needs no sample of text, and treats every model alike.
 *
 * <p>A transformer has a few columns far larger than the rest, which would leave the others almost no levels. So inputs
 * and weights are both turned by one Hadamard rotation, which keeps their product and spreads each column over up to 256
 * (as in QuaRot, Ashkboos et al. 2024). Then each token and each output gets a step of its own, so that no token's
 * result depends on the rest of its batch.
 *
 * <p>A processor without VNNI adds the products of two neighbouring columns in 16 bits, and clips what overflows. An
 * output's step therefore keeps the sum of each pair of weights within 128, as 255 x 128 fits. Every processor gets
 * the same weights, and computes the integer product exactly.
 */
final class Int8 {
    static final Script PRODUCTS = Script.named("products_int8");

    /** Lives as long as the process. */
    private static final Tensor HADAMARD = PRODUCTS.call("hadamard");

    private Int8() {}

    /** From fp32 [rows, width] to what the products take. Its rows can still be picked with {@link Kernels#rows}. */
    static Tensor quantize(Tensor x) {
        return PRODUCTS.call("quantize", x, HADAMARD);
    }

    /** From an fp32 [outputs, inputs] weight and its bias, for batches of about that many rows. */
    static Kernels.Linear pack(Tensor weight, Tensor bias, int rows, Tensors owner) {
        List<Tensor> packed = PRODUCTS.callForTuple("pack", weight, bias, HADAMARD, rows);
        return new Kernels.Linear(owner.own(packed.get(0)), owner.own(packed.get(1)));
    }
}
