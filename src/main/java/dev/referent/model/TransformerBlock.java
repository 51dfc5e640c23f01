package dev.referent.model;

import static dev.referent.tensor.Activation.NONE;

import dev.referent.tensor.Activation;
import dev.referent.tensor.Heads;
import dev.referent.tensor.Kernels;
import dev.referent.tensor.Kernels.Linear;
import dev.referent.tensor.Kernels.Norm;
import dev.referent.tensor.Tensor;
import org.jspecify.annotations.Nullable;

/** A transformer block: attention, then an MLP. Each adds its result to the states. */
record TransformerBlock(int index, Attention attention, Mlp mlp) {
    /** From [rows, width] to the same. */
    Tensor apply(ForwardPass pass, Tensor states) {
        try (Tensor attended = attention.apply(pass, index, states)) {
            return mlp.apply(pass.kernels(), attended);
        }
    }

    /** From [rows, width] to [wanted rows, width]. For a run's last block, where other tokens are only attended to. */
    Tensor applyAtWanted(ForwardPass pass, Tensor states) {
        try (Tensor attended = attention.applyAtWanted(pass, index, states)) {
            return mlp.apply(pass.kernels(), attended);
        }
    }

    /** The norm of one half of a block. GPT-2 and Llama normalise what the half reads, and BERT what it leaves. */
    record Residual(Norm norm, boolean normFirst) {
        static Residual normBefore(Norm norm) {
            return new Residual(norm, true);
        }

        static Residual normAfter(Norm norm) {
            return new Residual(norm, false);
        }

        Tensor input(Kernels kernels, Tensor states) {
            return normFirst ? kernels.normForLinear(states, norm) : kernels.forLinear(states);
        }

        Tensor output(Kernels kernels, Tensor x, Linear last, Tensor states) {
            Tensor sum = kernels.linearAdd(x, last, states);
            if (normFirst) {
                return sum;
            }
            try (sum) {
                return kernels.norm(sum, norm);
            }
        }
    }

    record Attention(Residual residual, Linear query, Linear key, Linear value, Linear output, Heads heads) {
        Tensor apply(ForwardPass pass, int block, Tensor states) {
            Kernels kernels = pass.kernels();
            try (Tensor input = residual.input(kernels, states);
                    Tensor queries = pass.positioned(kernels.linear(input, query, NONE));
                    Tensor mixed = attend(pass, block, queries, input)) {
                return residual.output(kernels, mixed, output, states);
            }
        }

        /** The other tokens get zeros as queries. Attention is a hundredth of the work, so it runs on them too. */
        Tensor applyAtWanted(ForwardPass pass, int block, Tensor states) {
            Kernels kernels = pass.kernels();
            try (Tensor input = residual.input(kernels, states);
                    Tensor asking = kernels.rows(input, pass.paddedWanted());
                    Tensor queries = kernels.linear(asking, query, NONE);
                    Tensor allQueries = pass.positioned(kernels.spread(queries, pass.wanted(), pass.rows()));
                    Tensor allMixed = attend(pass, block, allQueries, input);
                    Tensor mixed = kernels.rows(allMixed, pass.paddedWanted());
                    Tensor kept = kernels.rows(states, pass.paddedWanted())) {
                return residual.output(kernels, mixed, output, kept);
            }
        }

        private Tensor attend(ForwardPass pass, int block, Tensor queries, Tensor input) {
            try (Tensor keys = pass.positioned(pass.kernels().linear(input, key, NONE));
                    Tensor values = pass.kernels().linear(input, value, NONE)) {
                return pass.attention().mix(block, heads, queries, keys, values);
            }
        }
    }

    /** @param gated Llama's second product, which the activated one multiplies */
    record Mlp(
            Residual residual,
            Linear up,
            Activation activation,
            @Nullable Linear gated,
            Linear down) {
        Tensor apply(Kernels kernels, Tensor states) {
            try (Tensor input = residual.input(kernels, states);
                    Tensor hidden = hidden(kernels, input)) { // [rows, inner]
                return residual.output(kernels, hidden, down, states);
            }
        }

        private Tensor hidden(Kernels kernels, Tensor input) {
            Tensor activated = kernels.linear(input, up, activation);
            if (gated == null) {
                return activated;
            }
            try (activated) {
                return kernels.linearTimes(input, gated, activated);
            }
        }
    }
}
