package dev.referent.model;

import dev.referent.tensor.Activation;
import dev.referent.tensor.Kernels.Linear;
import dev.referent.tensor.Kernels.Norm;
import java.util.List;

/** GPT-2 and DistilGPT-2. The defaults are those of {@code GPT2Config} in transformers. */
final class Gpt2 implements Architecture {
    private final Sizes sizes;
    private final int width;
    private final int heads;
    private final int inner;
    private final double epsilon;
    private final Activation activation;
    private final boolean scaleByHeadWidth;
    private final boolean scaleByLayer;

    Gpt2(ModelConfig config) {
        width = config.size("n_embd", 768);
        sizes = new Sizes(
                config.size("n_layer", 12), width, config.size("vocab_size", 50_257), config.size("n_positions", 1024));
        heads = config.size("n_head", 12);
        inner = config.size("n_inner", 4 * width);
        epsilon = config.number("layer_norm_epsilon", 1e-5);
        activation = config.activation("activation_function", "gelu_new");
        scaleByHeadWidth = config.flag("scale_attn_weights", true);
        scaleByLayer = config.flag("scale_attn_by_inverse_layer_idx", false);
        config.require(width % heads == 0, "n_head", "a divisor of n_embd");
        config.requireUnset("pruned_heads");
    }

    @Override
    public Sizes sizes() {
        return sizes;
    }

    @Override
    public String prefix() {
        return "transformer.";
    }

    @Override
    public Embedding embedding(Weights weights) {
        return new Embedding(
                weights.table("wte.weight", sizes.vocabulary(), width),
                weights.table("wpe.weight", sizes.positions(), width));
    }

    @Override
    public Block block(Weights weights, int index) {
        String name = "h." + index + ".";
        double scale = (scaleByHeadWidth ? Math.sqrt((double) heads / width) : 1) / (scaleByLayer ? index + 1 : 1);
        List<Linear> qkv = weights.transposedLinears(name + "attn.c_attn", width, width, 3);
        return new Block(
                new Block.Attention(
                        weights.norm(name + "ln_1", width, epsilon),
                        qkv.get(0),
                        qkv.get(1),
                        qkv.get(2),
                        weights.transposedLinear(name + "attn.c_proj", width, width),
                        heads,
                        scale),
                new Block.Mlp(
                        weights.norm(name + "ln_2", width, epsilon),
                        weights.transposedLinear(name + "mlp.c_fc", width, inner),
                        activation,
                        weights.transposedLinear(name + "mlp.c_proj", inner, width)));
    }

    @Override
    public Norm finalNorm(Weights weights) {
        return weights.norm("ln_f", width, epsilon);
    }
}
