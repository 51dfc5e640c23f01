package dev.referent.tensor;

/**
 * The operations that models are built from, on one backend and in one precision. Safe for any thread.
 *
 * <p>No method changes or closes an argument, and the caller owns each result. Activations are [tokens, width]. In
 * bf16 only the products and attention are bf16: the residual stream and the norms stay fp32, because GPT-2's states
 * have outliers a thousand times their usual size.
 */
public final class Kernels {
    private final Backend backend;
    private final FloatFormat arithmetic;
    private final Script blocks = Script.named("blocks");
    private final Script products;

    /** A linear layer's parameters, from {@link #matrix} and {@link #bias}. */
    public record Linear(Tensor weight, Tensor bias) {}

    /** A layer norm's parameters, from {@link #table}. */
    public record Norm(Tensor gain, Tensor bias, double epsilon) {}

    /** Sequences that follow one another from row 0: {@code counts[i]} of them have {@code lengths[i]} tokens. */
    public record Sequences(long[] counts, long[] lengths) {}

    public Kernels(Backend backend, FloatFormat arithmetic) {
        this.backend = backend;
        this.arithmetic = arithmetic;
        this.products = Script.named(backend.products);
    }

    /** How many tokens a batch should hold: enough to pay for reading the weights, few enough to stay in cache. */
    public int batchTokens() {
        return backend == Backend.CUDA ? 16_384 : 512;
    }

    /** Puts embeddings or a norm's parameters on the device, in fp32. */
    public Tensor table(Tensor stored) {
        return stored.placed(backend.device, FloatFormat.FP32);
    }

    /** Puts a linear layer's bias on the device. */
    public Tensor bias(Tensor stored) {
        return stored.placed(backend.device, arithmetic);
    }

    /** Puts a linear layer's [outputs, inputs] weight on the device, in the layout that its product reads best. */
    public Tensor matrix(Tensor stored) {
        try (Tensor placed = stored.placed(backend.device, arithmetic)) {
            return products.call("pack", placed, batchTokens());
        }
    }

    public Tensor rows(Tensor x, long[] rows) {
        return blocks.call("rows", x, rows);
    }

    /** Undoes {@link #rows}: the first rows of {@code x} go to the given ones, among {@code size} rows of zeros. */
    public Tensor spread(Tensor x, long[] rows, int size) {
        return blocks.call("spread", x, rows, size);
    }

    public Tensor add(Tensor a, Tensor b) {
        return blocks.call("add", a, b);
    }

    /** Normalises states, keeping them in fp32. */
    public Tensor norm(Tensor x, Norm norm) {
        return blocks.call("layer_norm", x, norm.gain(), norm.bias(), norm.epsilon(), FloatFormat.FP32.code);
    }

    /** Normalises states into the precision that {@link #linear} takes. */
    public Tensor normForLinear(Tensor x, Norm norm) {
        return blocks.call("layer_norm", x, norm.gain(), norm.bias(), norm.epsilon(), arithmetic.code);
    }

    public Tensor linear(Tensor x, Linear linear, Activation activation) {
        return products.call("linear", x, linear.weight(), linear.bias(), activation.operator, activation.form);
    }

    /** {@code residual + linear(x)}, in fp32. */
    public Tensor linearAdd(Tensor x, Linear linear, Tensor residual) {
        if (arithmetic == FloatFormat.FP32) {
            return products.call("linear_add", x, linear.weight(), linear.bias(), residual);
        }
        try (Tensor product = linear(x, linear, Activation.NONE)) {
            return add(residual, product);
        }
    }

    /** Each token attends to those up to it in its own sequence. Rows past the last sequence come out as zeros. */
    public Tensor causalAttention(
            Tensor queries, Tensor keys, Tensor values, Sequences sequences, int heads, double scale) {
        return blocks.call(
                "causal_attention", queries, keys, values, sequences.counts(), sequences.lengths(), heads, scale);
    }
}
