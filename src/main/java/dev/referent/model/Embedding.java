package dev.referent.model;

import dev.referent.tensor.Kernels;
import dev.referent.tensor.Tensor;

/** Layer 0: a token's row of one table plus its position's row of another. */
record Embedding(Tensor tokens, Tensor positions) {
    Tensor apply(Kernels kernels, Batch batch) {
        try (Tensor token = kernels.rows(tokens, batch.ids());
                Tensor position = kernels.rows(positions, batch.positions())) {
            return kernels.add(token, position); // [rows, width]
        }
    }
}
