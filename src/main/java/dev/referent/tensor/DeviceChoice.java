package dev.referent.tensor;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Where the user wants a model to run. */
public enum DeviceChoice {
    /** CUDA where it exists, or else the CPU. */
    AUTO,
    CPU,
    CUDA;

    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
