package dev.referent.metrics;

import dev.referent.corpus.BadRecordException;
import java.nio.ByteBuffer;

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

    /** One NaN or infinity would spoil the running sums for good, so such vectors are refused at the door. */
    static void requireFinite(float[] values) throws BadRecordException {
        for (float value : values) {
            if (!Float.isFinite(value)) {
                throw new BadRecordException(
                        "a mention's vector holds " + (Float.isNaN(value) ? "NaN" : "an infinity"));
            }
        }
    }
}
