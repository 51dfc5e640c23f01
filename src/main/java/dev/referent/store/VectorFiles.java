package dev.referent.store;

import dev.referent.metrics.Vectors;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A file of little-endian float32 rows for each layer, so that scoring one layer reads no other. */
final class VectorFiles implements Closeable {
    private final List<AppendFile> files = new ArrayList<>();
    private final int width;
    private long rows;

    VectorFiles(Path folder, List<Integer> layers, int width, long rows) {
        this.width = width;
        this.rows = rows;
        for (int layer : layers) {
            files.add(new AppendFile(folder.resolve("layer-" + layer + ".f32"), rows * width * Float.BYTES));
        }
    }

    long rows() {
        return rows;
    }

    /** Appends a sentence's vectors, laid out [layers][mentions][width]. */
    void append(float[] vectors) {
        int floats = vectors.length / files.size();
        for (int l = 0; l < files.size(); l++) {
            ByteBuffer bytes = ByteBuffer.allocate(floats * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
            bytes.asFloatBuffer().put(vectors, l * floats, floats);
            files.get(l).append(bytes);
        }
        rows += floats / width;
    }

    Vectors layer(int index) {
        AppendFile file = files.get(index);
        int rowBytes = width * Float.BYTES;
        return new Vectors() {
            @Override
            public float[] get(long row) {
                float[] vector = new float[width];
                file.read(row * rowBytes, rowBytes).asFloatBuffer().get(vector);
                return vector;
            }

            @Override
            public void read(long firstRow, int count, ByteBuffer into) {
                file.read(firstRow * rowBytes, into.slice(into.position(), count * rowBytes));
                into.position(into.position() + count * rowBytes);
            }
        };
    }

    void sync() {
        files.forEach(AppendFile::sync);
    }

    @Override
    public void close() throws IOException {
        for (AppendFile file : files) {
            file.close();
        }
    }
}
