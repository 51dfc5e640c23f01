package dev.referent.tensor;

import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.util.List;
import java.util.function.ObjIntConsumer;

/** Float64 products of more rows than should be copied at once. They pass through libtorch's memory in batches. */
public final class RowProducts {
    private static final int BATCH = 512;

    /** The scatter's bands are this high. */
    private static final int BAND = 128;

    /** So many float64 values stay in the cache between their conversion and their product. */
    private static final int CACHED_VALUES = 49_152;

    /** Puts float32 rows into a buffer that must not outlive the call. */
    @FunctionalInterface
    public interface FloatRows {
        void read(int from, int to, ByteBuffer into);
    }

    private RowProducts() {}

    /** AB, for the rows of A. */
    public static Matrix times(List<double[]> rows, Matrix b) {
        Matrix result = Matrix.zeros(rows.size(), b.columns());
        if (b.values().length == 0) {
            return result;
        }
        try (Tensor right = Tensor.of(b)) {
            for (int from = 0; from < rows.size(); from += BATCH) {
                List<double[]> batch = rows.subList(from, Math.min(from + BATCH, rows.size()));
                try (Tensor left = Tensor.doubles(batch.size(), b.rows(), values -> batch.forEach(values::put))) {
                    copyRows(LinearAlgebra.script().call("times", left, right), result, from);
                }
            }
        }
        return result;
    }

    /** AB, where A has {@code count} rows, each less the origin. */
    public static Matrix offsetsTimes(int count, double[] origin, Matrix b, FloatRows rows) {
        Matrix result = Matrix.zeros(count, b.columns());
        if (b.values().length == 0) {
            return result;
        }
        int width = b.rows();
        try (Tensor right = Tensor.of(b);
                Tensor offset = Tensor.of(new Matrix(1, width, origin));
                Tensor batch = Tensor.of(FloatFormat.FP32, new long[] {BATCH, width}, unused -> {});
                Tensor scratch = Tensor.doubles(Math.max(32, CACHED_VALUES / width), width, unused -> {})) {
            for (int from = 0; from < count; from += BATCH) {
                int first = from;
                int size = Math.min(BATCH, count - from);
                batch.withMemory(memory -> {
                    rows.read(first, first + size, memory);
                    return batch;
                });
                copyRows(
                        LinearAlgebra.script().call("offsets_times", batch, size, offset, right, scratch),
                        result,
                        from);
            }
        }
        return result;
    }

    /**
     * Adds {@code sign} A'A to the lower triangle of {@code sum}, and leaves the rest alone. libtorch has no symmetric
     * product, but bands that stop at the diagonal skip nearly half of the work.
     *
     * @param rows writes a row of A into the array
     */
    public static void addGram(Matrix sum, int sign, int count, ObjIntConsumer<double[]> rows) {
        int width = sum.columns();
        double[] row = new double[width];
        for (int from = 0; from < count && width > 0; from += BATCH) {
            int first = from;
            int size = Math.min(BATCH, count - from);
            try (Tensor batch = Tensor.doubles(size, width, values -> {
                for (int r = 0; r < size; r++) {
                    rows.accept(row, first + r);
                    values.put(row);
                }
            })) {
                for (int top = 0; top < width; top += BAND) {
                    addBand(sum, sign, batch, top, Math.min(top + BAND, width));
                }
            }
        }
    }

    private static void addBand(Matrix sum, int sign, Tensor batch, int top, int end) {
        double[] values = sum.values();
        try (Tensor band = LinearAlgebra.script().call("gram_band", batch, top, end)) {
            band.withMemory(memory -> {
                DoubleBuffer products = memory.asDoubleBuffer(); // [end - top, end]
                double[] row = new double[end];
                for (int r = top; r < end; r++) {
                    products.get(row);
                    int at = r * sum.columns();
                    for (int c = 0; c <= r; c++) {
                        values[at + c] += sign * row[c];
                    }
                }
                return sum;
            });
        }
    }

    /** Closes the tensor. */
    private static void copyRows(Tensor rows, Matrix into, int from) {
        try (rows) {
            rows.withMemory(memory -> {
                DoubleBuffer values = memory.asDoubleBuffer();
                return values.get(into.values(), from * into.columns(), values.remaining());
            });
        }
    }
}
