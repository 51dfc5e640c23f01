package dev.referent.metrics;

import dev.referent.tensor.Backend;
import dev.referent.tensor.LinearAlgebra;
import dev.referent.tensor.Matrix;
import dev.referent.tensor.Script;
import dev.referent.tensor.Tensor;
import dev.referent.tensor.Tensors;
import java.util.Arrays;
import java.util.List;

/** Linear discriminants, with the within-entity correlations shrunk by the OAS rule. See moments.torchscript. */
public final class Lda {
    /** Beside the magnitude that it was computed from, a variance this small is rounding. */
    private static final double ROUNDING = 1e-13;

    private Lda() {}

    /** Fits these mentions, of which there must be one at least, on the CPU. */
    public static Projection fit(Labels labels, int[] mentions, Vectors vectors, int dimensions) {
        double[] origin = Moments.origin(vectors.get(labels.mention(mentions[0]).row()));
        try (Moments moments = new Moments(labels.entities().size(), origin, Backend.CPU_PORTABLE)) {
            moments.add(labels, mentions, vectors, 1, moments.scatter);
            return fit(moments, dimensions);
        }
    }

    static Projection fit(Moments moments, int dimensions) {
        Projection allTie = new Projection(moments.origin, Matrix.zeros(moments.width(), 0));
        if (moments.entities() < 2) {
            return allTie;
        }
        Script kernels = Moments.kernels();
        try (Tensors owner = new Tensors()) {
            List<Tensor> parts = kernels.callForTuple(
                    "whiten", moments.sums, moments.counts, moments.scatter, ROUNDING * moments.turnover);
            parts.forEach(owner::own);
            Tensor scale = parts.get(0);
            Tensor whitened = parts.get(2);
            long varying = Arrays.stream(scale.matrix(1).values())
                    .filter(inverse -> inverse > 0)
                    .count();
            int k = (int) Math.min(varying, Math.min(dimensions, moments.entities() - 1));
            if (k == 0) {
                return allTie;
            }
            Tensor problem = owner.own(kernels.call("eigenproblem", whitened));
            Tensor eigen =
                    owner.own(LinearAlgebra.topEigen(problem, Math.min(moments.counts.length, moments.width()), k));
            Tensor weights = owner.own(kernels.call("directions", scale, parts.get(1), whitened, eigen));
            return new Projection(moments.origin, weights.matrix(k));
        }
    }
}
