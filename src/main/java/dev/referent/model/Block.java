package dev.referent.model;

import static dev.referent.tensor.Activation.NONE;

import dev.referent.tensor.Activation;
import dev.referent.tensor.Kernels;
import dev.referent.tensor.Kernels.Linear;
import dev.referent.tensor.Kernels.Norm;
import dev.referent.tensor.Tensor;

/** A transformer block: attention, then an MLP. Each reads normalised states and adds its result to them. */
record Block(Attention attention, Mlp mlp) {
    /** From [rows, width] to the same. */
    Tensor apply(Kernels kernels, Tensor states, Batch batch) {
        try (Tensor attended = attention.apply(kernels, states, batch)) {
            return mlp.apply(kernels, attended);
        }
    }

    /** From [rows, width] to [mention rows, width]. For a run's last block, where other tokens are only attended to. */
    Tensor applyAtMentions(Kernels kernels, Tensor states, Batch batch) {
        try (Tensor attended = attention.applyAtMentions(kernels, states, batch)) {
            return mlp.apply(kernels, attended);
        }
    }

    record Attention(Norm norm, Linear query, Linear key, Linear value, Linear output, int heads, double scale) {
        Tensor apply(Kernels kernels, Tensor states, Batch batch) {
            try (Tensor normed = kernels.normForLinear(states, norm);
                    Tensor queries = kernels.linear(normed, query, NONE);
                    Tensor mixed = attend(kernels, queries, normed, batch)) {
                return kernels.linearAdd(mixed, output, states);
            }
        }

        /** The other tokens get zeros as queries. Attention is a hundredth of the work, so it runs on them too. */
        Tensor applyAtMentions(Kernels kernels, Tensor states, Batch batch) {
            long[] rows = batch.paddedMentionRows();
            try (Tensor normed = kernels.normForLinear(states, norm);
                    Tensor asking = kernels.rows(normed, rows);
                    Tensor queries = kernels.linear(asking, query, NONE);
                    Tensor allQueries = kernels.spread(queries, batch.mentionRows(), batch.ids().length);
                    Tensor allMixed = attend(kernels, allQueries, normed, batch);
                    Tensor mixed = kernels.rows(allMixed, rows);
                    Tensor residual = kernels.rows(states, rows)) {
                return kernels.linearAdd(mixed, output, residual);
            }
        }

        private Tensor attend(Kernels kernels, Tensor queries, Tensor normed, Batch batch) {
            try (Tensor keys = kernels.linear(normed, key, NONE);
                    Tensor values = kernels.linear(normed, value, NONE)) {
                return kernels.causalAttention(queries, keys, values, batch.sequences(), heads, scale);
            }
        }
    }

    record Mlp(Norm norm, Linear up, Activation activation, Linear down) {
        Tensor apply(Kernels kernels, Tensor states) {
            try (Tensor normed = kernels.normForLinear(states, norm);
                    Tensor hidden = kernels.linear(normed, up, activation)) { // [rows, inner]
                return kernels.linearAdd(hidden, down, states);
            }
        }
    }
}
