package dev.referent.model;

import dev.referent.tensor.Kernels;
import dev.referent.tensor.Kernels.Linear;
import dev.referent.tensor.Kernels.Norm;
import dev.referent.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;

/** Moves a checkpoint's tensors to the device, one at a time, and owns them there. */
final class Weights implements AutoCloseable {
    private final Checkpoint checkpoint;
    private final Kernels kernels;
    private final List<Tensor> owned = new ArrayList<>();

    Weights(Checkpoint checkpoint, Kernels kernels) {
        this.checkpoint = checkpoint;
        this.kernels = kernels;
    }

    Tensor table(String name, long... shape) {
        try (Tensor stored = checkpoint.read(name, shape)) {
            return own(kernels.table(stored));
        }
    }

    Norm norm(String name, int width, double epsilon) {
        return new Norm(table(name + ".weight", width), table(name + ".bias", width), epsilon);
    }

    /** A linear layer that is stored as [inputs, outputs], like {@code Conv1D} in transformers. */
    Linear transposedLinear(String name, int inputs, int outputs) {
        return transposedLinears(name, inputs, outputs, 1).get(0);
    }

    /** The same, for {@code count} layers that are stored side by side. */
    List<Linear> transposedLinears(String name, int inputs, int outputs, int count) {
        List<Linear> linears = new ArrayList<>();
        try (Tensor stored = checkpoint.read(name + ".weight", inputs, (long) count * outputs);
                Tensor weights = stored.transposed();
                Tensor biases = checkpoint.read(name + ".bias", (long) count * outputs)) {
            for (int i = 0; i < count; i++) {
                try (Tensor weight = weights.part(i, count);
                        Tensor bias = biases.part(i, count)) {
                    linears.add(new Linear(own(kernels.matrix(weight)), own(kernels.bias(bias))));
                }
            }
        }
        return linears;
    }

    @Override
    public void close() {
        owned.forEach(Tensor::close);
        owned.clear();
    }

    private Tensor own(Tensor tensor) {
        owned.add(tensor);
        return tensor;
    }
}
