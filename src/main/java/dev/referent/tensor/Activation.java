package dev.referent.tensor;

/** What follows a linear layer. */
public enum Activation {
    NONE("none", ""),
    GELU("gelu", "none"),
    GELU_TANH("gelu", "tanh"),
    RELU("relu", ""),
    SILU("swish", "");

    // As oneDNN's operators spell them.
    final String operator;
    final String form;

    Activation(String operator, String form) {
        this.operator = operator;
        this.form = form;
    }
}
