package dev.referent.store;

import dev.referent.metrics.Vectors;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;
import org.apache.commons.io.IOUtils;

/** A file of little-endian float32 rows for each layer, so that scoring one layer reads no other. */
final class VectorFiles implements Closeable {
    private final List<AppendFile> files = new ArrayList<>();
    private final List<CRC32C> checksums = new ArrayList<>();
    private final int width;
    private long rows;

    /** @param expected each file's CRC-32C; empty where none was recorded */
    VectorFiles(Path folder, List<Integer> layers, int width, long rows, List<Long> expected) {
        this.width = width;
        this.rows = rows;
        try {
            for (int layer : layers) {
                files.add(new AppendFile(folder.resolve("layer-" + layer + ".f32"), rows * width * Float.BYTES));
            }
            checksums.addAll(verify(expected));
        } catch (RuntimeException e) {
            files.forEach(IOUtils::closeQuietly);
            throw e;
        }
    }

    /** Of each layer's file, as it was written. */
    List<Long> checksums() {
        return checksums.stream().map(CRC32C::getValue).toList();
    }

    /** Reads every file, and returns the checksums found. */
    List<CRC32C> verify(List<Long> expected) {
        List<CRC32C> found = files.stream().map(AppendFile::checksum).toList();
        for (int l = 0; l < expected.size(); l++) {
            if (found.get(l).getValue() != expected.get(l)) {
                throw files.get(l).damaged("it fails its checksum");
            }
        }
        return found;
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
            checksums.get(l).update(bytes.array());
            files.get(l).append(bytes);
        }
        rows += floats / width;
    }

    /** What {@link #append} was given for those rows. */
    float[] read(long firstRow, int count) {
        int floats = count * width;
        float[] vectors = new float[files.size() * floats];
        for (int l = 0; l < files.size(); l++) {
            files.get(l)
                    .read(firstRow * width * Float.BYTES, floats * Float.BYTES)
                    .asFloatBuffer()
                    .get(vectors, l * floats, floats);
        }
        return vectors;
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
