package dev.referent.tensor;

import dev.referent.tensor.Parameters.Parameter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/**
 * One forward pass, recorded so that it can be run backwards. Activations are [rows, width].
 *
 * <p>libtorch's autograd would allocate every gradient anew, a whole table's for a few looked-up rows. These derivatives
 * add to the gradients of the {@link Parameters} in place, so a large batch can also be taken in parts. Not thread-safe.
 */
public final class Tape implements AutoCloseable {
    /** For a table whose every row learns. */
    public static final int NO_PADDING = -1;

    /** A linear layer's weight, [outputs, inputs], or a norm's gain, and the bias. */
    public record Affine(Parameter weight, Parameter bias) {}

    /** Sums over the rows: the cross-entropy, and how many had the target as their best guess. */
    public record Losses(double loss, int right) {}

    private final Kernels kernels;
    private final Dropout.Masks masks;
    private final Script script = Script.named("tape");
    private final Deque<Taped> results = new ArrayDeque<>();

    public Tape(Kernels kernels, Dropout.Masks masks) {
        this.kernels = kernels;
        this.masks = masks;
    }

    /** Those rows of a table, whose row {@code padding} gets no gradient. */
    public Taped lookup(Parameter table, long[] rows, int padding) {
        Tensors kept = new Tensors();
        Tensor indices = kept.own(kernels.indices(rows));
        return note(
                kernels.rows(table.value(), indices),
                kept,
                g -> script.call("lookup_back", g, indices, padding, table.gradient())
                        .close());
    }

    public Taped rows(Taped x, long[] rows) {
        Tensors kept = new Tensors();
        Tensor indices = kept.own(kernels.indices(rows));
        return note(
                kernels.rows(x.tensor, indices), kept, g -> x.receive(script.call("rows_back", g, x.tensor, indices)));
    }

    public Taped linear(Taped x, Affine layer) {
        Tensor weight = layer.weight().value();
        return note(
                script.call("linear", x.tensor, weight, layer.bias().value()),
                new Tensors(),
                g -> x.receive(script.call(
                        "linear_back",
                        g,
                        x.tensor,
                        weight,
                        layer.weight().gradient(),
                        layer.bias().gradient())));
    }

    public Taped norm(Taped x, Affine norm, double epsilon) {
        Parameter gain = norm.weight();
        Parameter bias = norm.bias();
        List<Tensor> normed = script.callForTuple("norm", x.tensor, gain.value(), bias.value(), epsilon);
        Tensors kept = new Tensors();
        Tensor mean = kept.own(normed.get(1));
        Tensor scale = kept.own(normed.get(2));
        return note(
                normed.get(0),
                kept,
                g -> x.receive(script.call(
                        "norm_back",
                        g,
                        x.tensor,
                        mean,
                        scale,
                        gain.value(),
                        bias.value(),
                        gain.gradient(),
                        bias.gradient())));
    }

    public Taped activate(Taped x, Activation activation) {
        return activate(x, activation.operator, activation.form);
    }

    public Taped tanh(Taped x) {
        return activate(x, "tanh", "");
    }

    public Taped dropout(Taped x, double rate) {
        Tensors kept = new Tensors();
        Tensor mask = kept.own(masks.like(x.tensor, rate));
        return note(script.call("times", x.tensor, mask), kept, g -> x.receive(script.call("times", g, mask)));
    }

    /** {@code residual + dropout(x)}. */
    public Taped add(Taped residual, Taped x, double dropoutRate) {
        Tensors kept = new Tensors();
        Tensor mask = kept.own(masks.like(x.tensor, dropoutRate));
        return note(script.call("add_times", residual.tensor, x.tensor, mask), kept, g -> {
            residual.receive(script.call("same", g));
            x.receive(script.call("times", g, mask));
        });
    }

    public Taped attend(TapedAttention attention, Taped queries, Taped keys, Taped values, double dropoutRate) {
        Taped mixed = attention.apply(queries, keys, values, weights -> masks.like(weights, dropoutRate));
        results.push(mixed);
        return mixed;
    }

    /** With one target for each row. */
    public Losses crossEntropy(Taped logits, long[] targets) {
        try (Tensor indices = kernels.indices(targets);
                Tensor sums = script.call("cross_entropy", logits.tensor, indices)) {
            float[] values = sums.floats();
            return new Losses(values[0], Math.round(values[1]));
        }
    }

    /**
     * Adds the gradients of the summed cross-entropy, times {@code weight}, to those of the parameters. Each result is
     * freed as soon as it has served.
     */
    public void backward(Taped logits, long[] targets, double weight) {
        try (Tensor indices = kernels.indices(targets)) {
            logits.receive(script.call("cross_entropy_back", logits.tensor, indices, weight));
        }
        while (!results.isEmpty()) {
            results.getFirst().passBack();
            results.pop().free();
        }
    }

    @Override
    public void close() {
        results.forEach(Taped::free);
        results.clear();
    }

    private Taped activate(Taped x, String name, String form) {
        return note(
                script.call("activate", x.tensor, name, form),
                new Tensors(),
                g -> x.receive(script.call("activate_back", g, x.tensor, name, form)));
    }

    private Taped note(Tensor result, Tensors kept, Consumer<Tensor> derivative) {
        Taped taped = new Taped(result, kept, derivative);
        results.push(taped);
        return taped;
    }
}
