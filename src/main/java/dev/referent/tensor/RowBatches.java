package dev.referent.tensor;

import java.nio.ByteBuffer;

/** Brings float32 rows to a device as float64 matrices less an origin, a batch at a time, past the heap. */
public final class RowBatches {
    /** Enough rows for a product at full speed, and few enough to stay in a processor's cache. */
    private static final int CPU_ROWS = 384;

    private static final int GPU_ROWS = 8192;

    /** Puts the rows from {@code from} up to {@code to} into a buffer that must not outlive the call. */
    @FunctionalInterface
    public interface Source {
        void read(int from, int to, ByteBuffer into);
    }

    /** Gets those rows as [rows, width], in a tensor that is overwritten after the call. */
    @FunctionalInterface
    public interface Visitor {
        void accept(int from, int to, Tensor rows);
    }

    private RowBatches() {}

    public static void forEach(int count, double[] origin, Backend backend, Source source, Visitor visitor) {
        if (count == 0) {
            return;
        }
        int size = Math.min(count, backend == Backend.CUDA ? GPU_ROWS : CPU_ROWS);
        try (Tensor offset = Tensor.of(new Matrix(1, origin.length, origin), backend);
                Tensor stored = Tensor.of(FloatFormat.FP32, new long[] {size, origin.length}, unused -> {});
                Tensor scratch = LinearAlgebra.script().call("rows_like", offset, size)) {
            for (int from = 0; from < count; from += size) {
                int first = from;
                int end = Math.min(count, from + size);
                stored.withMemory(memory -> {
                    source.read(first, end, memory);
                    return stored;
                });
                try (Tensor rows = LinearAlgebra.script().call("offsets", stored, end - first, offset, scratch)) {
                    visitor.accept(first, end, rows);
                }
            }
        }
    }
}
