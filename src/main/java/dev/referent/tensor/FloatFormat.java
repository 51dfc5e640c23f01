package dev.referent.tensor;

/** How one number of a tensor is stored. */
public enum FloatFormat {
    FP32(4, 6),
    FP16(2, 5),
    BF16(2, 15);

    private final int bytes;

    /** The number of libtorch's {@code ScalarType}. */
    final int code;

    FloatFormat(int bytes, int code) {
        this.bytes = bytes;
        this.code = code;
    }

    public int bytes() {
        return bytes;
    }
}
