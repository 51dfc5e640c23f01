package dev.referent.model;

import dev.referent.tensor.Kernels;
import dev.referent.tensor.Kernels.Norm;
import dev.referent.tensor.Tensor;
import dev.referent.tensor.Tensors;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Layer 0, and how a model knows a token's position. */
interface Embedding {
    /** [vocabulary, width]. */
    Tensor tokens();

    /** [rows, width], which the caller owns. */
    Tensor apply(Kernels kernels, TokenRows rows);

    /** What {@link Kernels#rotate} needs for these rows; null if positions are not rotary. */
    default @Nullable Tensor turns(Kernels kernels, TokenRows rows, Tensors owner) {
        return null;
    }

    /**
     * A token's row of one table plus its position's row of another.
     *
     * @param places the row of {@code positions} for each token
     */
    record Learned(
            Tensor tokens,
            Tensor positions,
            Function<TokenRows, long[]> places,
            @Nullable Norm norm) implements Embedding {
        @Override
        public Tensor apply(Kernels kernels, TokenRows rows) {
            try (Tensor token = lookUp(kernels, tokens, rows.ids());
                    Tensor position = lookUp(kernels, positions, places.apply(rows))) {
                Tensor sum = kernels.add(token, position);
                if (norm == null) {
                    return sum;
                }
                try (sum) {
                    return kernels.norm(sum, norm);
                }
            }
        }
    }

    /** A token's row alone. Positions come in at each block's attention, from {@link Rotary#table}. */
    record Rotated(Tensor tokens, Tensor table) implements Embedding {
        @Override
        public Tensor apply(Kernels kernels, TokenRows rows) {
            return lookUp(kernels, tokens, rows.ids());
        }

        @Override
        public Tensor turns(Kernels kernels, TokenRows rows, Tensors owner) {
            return owner.own(lookUp(kernels, table, rows.positions()));
        }
    }

    static Tensor lookUp(Kernels kernels, Tensor table, long[] rows) {
        try (Tensor indices = kernels.indices(rows)) {
            return kernels.rows(table, indices);
        }
    }
}
