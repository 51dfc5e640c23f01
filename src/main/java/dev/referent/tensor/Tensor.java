package dev.referent.tensor;

import ai.djl.ndarray.types.DataType;
import ai.djl.ndarray.types.Shape;
import ai.djl.pytorch.engine.PtNDArray;
import ai.djl.pytorch.jni.IValue;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/**
 * A handle on a libtorch tensor, which its one owner must close.
 *
 * <p>It is opaque because DJL's own arrays abort the JVM on bf16. Java reads and writes libtorch's memory in place, so
 * no direct buffer waits for the garbage collector.
 */
public final class Tensor implements AutoCloseable {
    private final IValue value;

    Tensor(IValue value) {
        this.value = value;
    }

    static Tensor of(Matrix matrix) {
        return filled(
                DataType.FLOAT64,
                new Shape(matrix.rows(), matrix.columns()),
                memory -> memory.asDoubleBuffer().put(matrix.values()));
    }

    /** A tensor in main memory. The buffer that {@code fill} gets must not outlive the call. */
    static Tensor filled(DataType type, Shape shape, Consumer<ByteBuffer> fill) {
        try (PtNDArray array = Torch.host().create(shape, type)) {
            if (shape.size() > 0) {
                fill.accept(array.toByteBuffer(true));
            }
            return new Tensor(IValue.from(array));
        }
    }

    /**
     * Shows the values to {@code reader}, whose buffer must not outlive the call. The tensor must be in main memory,
     * not empty, and contiguous: DJL would make a copy of any other and never free it.
     */
    void read(Consumer<ByteBuffer> reader) {
        try (PtNDArray array = value.toTensor(Torch.host())) {
            reader.accept(array.toByteBuffer(true));
        }
    }

    IValue value() {
        return value;
    }

    @Override
    public void close() {
        value.close();
    }
}
