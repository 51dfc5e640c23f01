package dev.referent.metrics;

import dev.referent.corpus.BadRecordException;
import dev.referent.tensor.RowBatches;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** One layer's vectors, by row. They may lie on disk. Implementations are safe to read from several threads. */
@FunctionalInterface
public interface Vectors {
    /** The vector in that row, which the caller must not change. */
    float[] get(long row);

    /** Puts {@code count} consecutive rows into a little-endian buffer, as float32. */
    default void read(long firstRow, int count, ByteBuffer into) {
        for (int i = 0; i < count; i++) {
            float[] vector = get(firstRow + i);
            into.asFloatBuffer().put(vector);
            into.position(into.position() + vector.length * Float.BYTES);
        }
    }

    /** Those rows, in that order. Consecutive ones are read at once. */
    default RowBatches.Source select(long[] rows) {
        return (from, to, into) -> {
            for (int i = from; i < to; ) {
                int run = 1;
                while (i + run < to && rows[i + run] == rows[i] + run) {
                    run++;
                }
                read(rows[i], run, into);
                i += run;
            }
        };
    }

    /** The rows of a matrix on the heap. */
    static Vectors of(float[] matrix, int width) {
        return new Vectors() {
            @Override
            public float[] get(long row) {
                return Arrays.copyOfRange(matrix, (int) row * width, ((int) row + 1) * width);
            }

            @Override
            public void read(long firstRow, int count, ByteBuffer into) {
                into.asFloatBuffer().put(matrix, (int) firstRow * width, count * width);
                into.position(into.position() + count * width * Float.BYTES);
            }
        };
    }

    /** One NaN or infinity would spoil the running sums for good, so such vectors are refused at the door. */
    static void requireFinite(float[] values) throws BadRecordException {
        requireFinite(values, 0, values.length);
    }

    /** The same for those from {@code from} up to {@code to}. */
    static void requireFinite(float[] values, int from, int to) throws BadRecordException {
        for (int i = from; i < to; i++) {
            float value = values[i];
            if (!Float.isFinite(value)) {
                throw new BadRecordException(
                        "a mention's vector holds " + (Float.isNaN(value) ? "NaN" : "an infinity"));
            }
        }
    }
}
