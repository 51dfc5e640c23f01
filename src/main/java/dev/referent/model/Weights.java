package dev.referent.model;

import dev.referent.tensor.Kernels;
import dev.referent.tensor.Kernels.Linear;
import dev.referent.tensor.Kernels.Norm;
import dev.referent.tensor.Tensor;
import dev.referent.tensor.Tensors;
import java.util.ArrayList;
import java.util.List;

/** Moves a checkpoint's tensors to the device, one at a time, and owns them there. */
final class Weights implements AutoCloseable {
    private final ModelCheckpoint checkpoint;
    private final Kernels kernels;
    private final Tensors owned = new Tensors();

    Weights(ModelCheckpoint checkpoint, Kernels kernels) {
        this.checkpoint = checkpoint;
        this.kernels = kernels;
    }

    boolean has(String name) {
        return checkpoint.has(name);
    }

    Tensor table(String name, long... shape) {
        return table(checkpoint.read(name, shape));
    }

    /** Takes over a tensor that was computed and not read. */
    Tensor table(Tensor values) {
        try (values) {
            return own(kernels.table(values));
        }
    }

    /** A table with the first row of another added to each of its own. */
    Tensor tablePlusFirstRow(String name, int rows, String other, int otherRows, int width) {
        try (Tensor stored = checkpoint.read(name, rows, width);
                Tensor table = kernels.table(stored);
                Tensor storedOther = checkpoint.read(other, otherRows, width);
                Tensor storedRow = storedOther.part(0, otherRows);
                Tensor row = kernels.table(storedRow)) {
            return own(kernels.add(table, row));
        }
    }

    /** The first BERT checkpoints call the parameters gamma and beta. */
    Norm norm(String name, int width, double epsilon) {
        boolean old = has(name + ".gamma");
        return new Norm(
                table(name + (old ? ".gamma" : ".weight"), width),
                table(name + (old ? ".beta" : ".bias"), width),
                epsilon);
    }

    Norm rmsNorm(String name, int width, double epsilon) {
        return new Norm(table(name + ".weight", width), null, epsilon);
    }

    /** A linear layer that is stored as [outputs, inputs]. Without a bias it gets zeros. */
    Linear linear(String name, int inputs, int outputs, boolean biased) {
        try (Tensor weight = checkpoint.read(name + ".weight", outputs, inputs);
                Tensor bias = biased ? checkpoint.read(name + ".bias", outputs) : kernels.zeros(outputs)) {
            return kernels.load(weight, bias, owned);
        }
    }

    /** The same from two tensors that have no name in common, as where a head shares the token embeddings. */
    Linear linear(String weightName, String biasName, int inputs, int outputs) {
        try (Tensor weight = checkpoint.read(weightName, outputs, inputs);
                Tensor bias = checkpoint.read(biasName, outputs)) {
            return kernels.load(weight, bias, owned);
        }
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
                    linears.add(kernels.load(weight, bias, owned));
                }
            }
        }
        return linears;
    }

    @Override
    public void close() {
        owned.close();
    }

    private Tensor own(Tensor tensor) {
        return owned.own(tensor);
    }
}
