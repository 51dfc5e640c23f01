package dev.referent.model;

import dev.referent.tensor.Activation;
import dev.referent.tensor.Kernels;
import dev.referent.tensor.Kernels.Linear;
import dev.referent.tensor.Kernels.Norm;
import dev.referent.tensor.Tensor;
import dev.referent.tensor.Tensors;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The layers that turn a BERT-family model's last states into logits. Its tensors belong to the weights. */
final class Head {
    private record Dense(
            Linear linear, Activation activation, @Nullable Norm norm, int outputs) {}

    private final Kernels kernels;
    private final Weights weights;
    private final int width;
    private final Dense last;

    /** A classifier's layer before its tanh, which no kernel has. It sees one row for each text, so Java will do. */
    private @Nullable Dense pooler;

    private @Nullable Dense hidden;

    Head(ModelConfig config, ModelSpec spec, Weights weights, Kernels kernels) {
        this.kernels = kernels;
        this.weights = weights;
        width = spec.width();
        String family = config.text("model_type", "");
        last = switch (Objects.requireNonNull(spec.task())) {
            case TAGGING -> dense("classifier", spec.labels().size(), Activation.NONE, null);
            case CLASSIFICATION -> classifier(config, family, spec.labels().size());
            case MASKED_LM -> maskedLm(config, family, spec.vocabulary());
        };
    }

    /** From [rows, width] to [rows, classes]. */
    float[] logits(float[] states) {
        if (pooler == null) {
            return hidden == null ? run(states, last) : run(states, hidden, last);
        }
        float[] pooled = run(states, pooler);
        for (int i = 0; i < pooled.length; i++) {
            pooled[i] = (float) Math.tanh(pooled[i]);
        }
        return run(pooled, last);
    }

    int classes() {
        return last.outputs();
    }

    private Dense classifier(ModelConfig config, String family, int labels) {
        String single = "single_label_classification";
        config.require(labels > 1, "id2label", "a classifier with two labels or more");
        config.require(config.text("problem_type", single).equals(single), "problem_type", single);
        switch (family) {
            case "distilbert" -> hidden = dense("pre_classifier", width, Activation.RELU, null);
            case "bert" -> pooler = dense("pooler.dense", width, Activation.NONE, null);
            default -> pooler = dense("classifier.dense", width, Activation.NONE, null);
        }
        return dense(family.endsWith("roberta") ? "classifier.out_proj" : "classifier", labels, Activation.NONE, null);
    }

    private Dense maskedLm(ModelConfig config, String family, int vocabulary) {
        double epsilon = config.number("layer_norm_eps", 1e-12);
        String decoder;
        String bias;
        switch (family) {
            case "distilbert" -> {
                Norm norm = weights.norm("vocab_layer_norm", width, 1e-12);
                hidden = dense("vocab_transform", width, config.activation("activation", "gelu"), norm);
                decoder = "vocab_projector";
                bias = "vocab_projector.bias";
            }
            case "bert" -> {
                Norm norm = weights.norm("cls.predictions.transform.LayerNorm", width, epsilon);
                hidden = dense("cls.predictions.transform.dense", width, config.activation("hidden_act", "gelu"), norm);
                decoder = "cls.predictions.decoder";
                bias = "cls.predictions.bias";
            }
            default -> {
                hidden = dense(
                        "lm_head.dense", width, Activation.GELU, weights.norm("lm_head.layer_norm", width, epsilon));
                decoder = "lm_head.decoder";
                bias = "lm_head.bias";
            }
        }
        boolean tied = config.flag("tie_word_embeddings", true);
        Linear linear = weights.linear(
                tied ? "embeddings.word_embeddings.weight" : decoder + ".weight",
                weights.has(decoder + ".bias") ? decoder + ".bias" : bias,
                width,
                vocabulary);
        return new Dense(linear, Activation.NONE, null, vocabulary);
    }

    private Dense dense(String name, int outputs, Activation activation, @Nullable Norm norm) {
        return new Dense(weights.linear(name, width, outputs, true), activation, norm, outputs);
    }

    private float[] run(float[] states, Dense... layers) {
        int rows = states.length / width;
        int padded = Rows.padded(new long[rows]).length;
        try (Tensors owner = new Tensors()) {
            Tensor x = owner.own(Tensor.of(Arrays.copyOf(states, padded * width), padded, width));
            for (Dense layer : layers) {
                x = owner.own(kernels.linear(owner.own(kernels.forLinear(x)), layer.linear(), layer.activation()));
                if (layer.norm() != null) {
                    x = owner.own(kernels.norm(owner.own(kernels.table(x)), layer.norm()));
                }
            }
            return Arrays.copyOf(x.floats(), rows * layers[layers.length - 1].outputs());
        }
    }
}
