package dev.referent.model;

import dev.referent.tensor.Attention;
import dev.referent.tensor.Kernels;
import dev.referent.tensor.Tensor;
import dev.referent.tensor.Tensors;
import org.jspecify.annotations.Nullable;

/**
 * What every block of one pass needs to know of its rows, on the device.
 *
 * @param turns each row's rotary angles, in models that have them
 */
record ForwardPass(
        Kernels kernels,
        int rows,
        Attention attention,
        Tensor wanted,
        Tensor paddedWanted,
        @Nullable Tensor turns) {

    static ForwardPass of(Kernels kernels, TokenRows rows, Attention attention, @Nullable Tensor turns, Tensors owner) {
        return new ForwardPass(
                kernels,
                rows.size(),
                attention,
                owner.own(kernels.indices(rows.wanted())),
                owner.own(kernels.indices(TokenRows.padded(rows.wanted()))),
                turns);
    }

    /** Queries or keys with their positions worked in. Takes over its argument. */
    Tensor positioned(Tensor x) {
        if (turns == null) {
            return x;
        }
        try (x) {
            return kernels.rotate(x, turns);
        }
    }
}
