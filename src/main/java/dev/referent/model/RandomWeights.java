package dev.referent.model;

import dev.referent.base.Hashes;
import dev.referent.tensor.FloatFormat;
import dev.referent.tensor.Tensor;
import java.nio.FloatBuffer;
import java.util.SplittableRandom;

/**
 * Weights from the distributions that transformers starts from: normal matrices, zero biases, gains of one, and zeros
 * in the padding token's rows.
 */
final class RandomWeights implements ModelCheckpoint.Source {
    private static final int PIECE_BYTES = 1 << 26;

    private final ModelConfig config;
    private final long seed;
    private final String type;

    RandomWeights(ModelConfig config, long seed) {
        this.config = config;
        this.seed = seed;
        type = config.text("model_type", "");
    }

    @Override
    public boolean has(String name) {
        return false;
    }

    @Override
    public Tensor read(String name, long... shape) {
        boolean vector = shape.length == 1;
        float mean = vector && name.endsWith("weight") ? 1 : 0;
        double deviation = deviation(name);
        long padding = paddingRow(name);
        long width = shape[shape.length - 1];
        SplittableRandom random = new SplittableRandom(Hashes.seed(seed + "/" + name));
        return Tensor.ofPieces(FloatFormat.FP32, shape, PIECE_BYTES, (memory, before) -> {
            FloatBuffer values = memory.asFloatBuffer();
            for (long i = before / Float.BYTES; values.hasRemaining(); i++) {
                boolean fixed = vector || (i >= padding * width && i < (padding + 1) * width);
                values.put(fixed ? mean : (float) (deviation * random.nextGaussian()));
            }
        });
    }

    /** GPT-2 scales down what each block adds to the residual stream. */
    private double deviation(String name) {
        double usual = config.number("initializer_range", 0.02);
        return type.equals("gpt2") && name.endsWith("c_proj.weight")
                ? usual / Math.sqrt(2.0 * config.size("n_layer", 12))
                : usual;
    }

    /** -1 where the tensor has none. */
    private long paddingRow(String name) {
        boolean roberta = type.endsWith("roberta");
        if (name.endsWith("word_embeddings.weight") || (roberta && name.endsWith("position_embeddings.weight"))) {
            return (long) config.number("pad_token_id", roberta ? 1 : 0);
        }
        return name.endsWith("embed_tokens.weight") ? (long) config.number("pad_token_id", -1) : -1;
    }
}
