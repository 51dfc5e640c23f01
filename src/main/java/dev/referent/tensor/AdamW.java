package dev.referent.tensor;

import dev.referent.tensor.Parameters.Shape;
import java.util.List;

/** PyTorch's AdamW with its defaults, after clipping. Biases and the gains of norms do not decay. */
public final class AdamW implements AutoCloseable {
    private static final double DECAY = 0.01;
    private static final double LONGEST_GRADIENT = 1;

    private final Parameters parameters;
    private final Tensor means;
    private final Tensor squares;

    public AdamW(Kernels kernels, Parameters parameters) {
        this.parameters = parameters;
        means = kernels.zeros(parameters.size);
        squares = kernels.zeros(parameters.size);
    }

    /**
     * Moves the parameters against their gradients, and clears those.
     *
     * @param step from 1
     */
    public void step(int step, double rate) {
        double shrink = Math.max(1, (parameters.gradientLength() + 1e-6) / LONGEST_GRADIENT);
        update(0, parameters.matrices, step, rate, DECAY, shrink);
        update(parameters.matrices, parameters.size, step, rate, 0, shrink);
        Parameters.script().call("clear", parameters.gradients).close();
    }

    /** All that the next step depends on, beside its number. */
    public List<Parameters.Slot> state() {
        return List.of(
                new Parameters.Slot(Shape.of("values", parameters.size), parameters.values),
                new Parameters.Slot(Shape.of("means", parameters.size), means),
                new Parameters.Slot(Shape.of("squares", parameters.size), squares));
    }

    @Override
    public void close() {
        means.close();
        squares.close();
    }

    private void update(long start, long end, int step, double rate, double decay, double shrink) {
        Parameters.script()
                .call(
                        "step",
                        parameters.values,
                        parameters.gradients,
                        means,
                        squares,
                        start,
                        end,
                        step,
                        rate,
                        decay,
                        shrink)
                .close();
    }
}
