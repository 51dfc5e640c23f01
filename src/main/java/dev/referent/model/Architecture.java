package dev.referent.model;

import dev.referent.tensor.Kernels.Norm;

/** A family of models: a mapping from its settings and weight names onto the shared blocks. */
interface Architecture {
    /** A model's sizes. {@code positions} is the most tokens that it can read at once. */
    record Sizes(int blocks, int width, int vocabulary, int positions) {}

    /** Checks every setting, and reads no weights. */
    static Architecture of(ModelConfig config) {
        config.requireUnset("quantization_config");
        return switch (config.text("model_type", "")) {
            case "gpt2" -> new Gpt2(config);
            default -> throw config.unsupported("model_type", "a model of the type gpt2");
        };
    }

    Sizes sizes();

    /** What stands before each weight's name when the model was saved with a task head. */
    String prefix();

    Embedding embedding(Weights weights);

    /** The block whose output is layer {@code index + 1}. */
    Block block(Weights weights, int index);

    Norm finalNorm(Weights weights);
}
