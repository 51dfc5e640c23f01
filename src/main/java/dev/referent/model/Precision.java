package dev.referent.model;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.referent.tensor.Backend;
import dev.referent.tensor.FloatFormat;
import dev.referent.tensor.Kernels;
import java.util.Locale;

/** The arithmetic of a model's products. Vectors are fp32 in every case. */
public enum Precision {
    FP32(4),
    BF16(2),
    INT8(1);

    private final int bytes;

    Precision(int bytes) {
        this.bytes = bytes;
    }

    /** What one weight of a linear layer takes. */
    int bytes() {
        return bytes;
    }

    /** This precision if the backend has fast kernels for it, and otherwise fp32. */
    Precision usableOn(Backend backend) {
        return switch (this) {
            case FP32 -> FP32;
            case BF16 -> backend.hasBf16() ? BF16 : FP32;
            case INT8 -> backend.hasInt8() ? INT8 : FP32;
        };
    }

    Kernels kernels(Backend backend) {
        return switch (this) {
            case FP32 -> new Kernels(backend, FloatFormat.FP32);
            case BF16 -> new Kernels(backend, FloatFormat.BF16);
            case INT8 -> Kernels.int8(backend);
        };
    }

    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
