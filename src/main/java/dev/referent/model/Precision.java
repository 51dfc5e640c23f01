package dev.referent.model;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** The arithmetic of a model's products. Vectors are fp32 either way. */
public enum Precision {
    FP32,
    BF16;

    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
