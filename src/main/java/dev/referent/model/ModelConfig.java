package dev.referent.model;

import com.fasterxml.jackson.databind.JsonNode;
import dev.referent.corpus.UserException;
import dev.referent.model.hub.ModelFiles;
import dev.referent.tensor.Activation;

/** A model's {@code config.json}. A setting that is absent or null takes the default that the caller gives. */
final class ModelConfig {
    private final String model;
    private final JsonNode json;

    ModelConfig(ModelFiles files) {
        model = files.name();
        json = DamagedFiles.readObject(files.require("config.json"));
    }

    String text(String name, String fallback) {
        return json.hasNonNull(name) ? json.get(name).asText() : fallback;
    }

    int size(String name, int fallback) {
        JsonNode value = json.path(name);
        require(!json.hasNonNull(name) || (value.isInt() && value.intValue() > 0), name, "a positive whole number");
        return value.asInt(fallback);
    }

    double number(String name, double fallback) {
        require(!json.hasNonNull(name) || json.get(name).isNumber(), name, "a number");
        return json.path(name).asDouble(fallback);
    }

    boolean flag(String name, boolean fallback) {
        require(!json.hasNonNull(name) || json.get(name).isBoolean(), name, "true or false");
        return json.path(name).asBoolean(fallback);
    }

    Activation activation(String name, String fallback) {
        return switch (text(name, fallback)) {
            case "gelu" -> Activation.GELU;
            case "gelu_new", "gelu_fast", "gelu_pytorch_tanh" -> Activation.GELU_TANH;
            case "relu" -> Activation.RELU;
            case "silu", "swish" -> Activation.SILU;
            default -> throw unsupported(name, "gelu, gelu_new, gelu_fast, gelu_pytorch_tanh, relu, silu or swish");
        };
    }

    /** Refuses a setting that would change the vectors in a way that referent does not compute. */
    void requireUnset(String name) {
        require(json.path(name).isEmpty(), name, "a model without it");
    }

    void require(boolean holds, String name, String needed) {
        if (!holds) {
            throw unsupported(name, needed);
        }
    }

    UserException unsupported(String name, String needed) {
        String found = json.has(name) ? name + " = " + json.get(name) : "no " + name;
        return new UserException(model + ": config.json has " + found + ", but referent needs " + needed
                + ". Choose another model with --model, such as openai-community/gpt2.");
    }
}
