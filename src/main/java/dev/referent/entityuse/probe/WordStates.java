package dev.referent.entityuse.probe;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.referent.base.UserException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** Every word's vector at every layer, in a scratch file of [layers, words, width], so the heap holds one layer. */
final class WordStates implements AutoCloseable {
    private final Path folder;
    private final FileChannel file;
    private final int layers;
    private final int words;
    private final int width;
    private int added;

    WordStates(Path folder, int layers, int words, int width) {
        this.folder = folder;
        this.layers = layers;
        this.words = words;
        this.width = width;
        try {
            file = FileChannel.open(Files.createTempFile(folder, "states", null), READ, WRITE, DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw UserException.ofFile("write in", folder, e);
        }
    }

    /** The next words, as [words, width] for each layer. */
    void add(float[][] vectors) {
        int floats = vectors[0].length;
        try {
            for (int layer = 0; layer < layers; layer++) {
                ByteBuffer bytes = buffer(floats);
                bytes.asFloatBuffer().put(vectors[layer]);
                while (bytes.hasRemaining()) {
                    file.write(bytes, position(layer, added) + bytes.position());
                }
            }
        } catch (IOException e) {
            throw UserException.ofFile("write the words' vectors in", folder, e);
        }
        added += floats / width;
    }

    float[][] layer(int layer) {
        float[][] vectors = new float[words][width];
        ByteBuffer bytes = buffer(width);
        try {
            for (int word = 0; word < words; word++) {
                for (bytes.clear(); bytes.hasRemaining(); ) {
                    if (file.read(bytes, position(layer, word) + bytes.position()) < 0) {
                        throw new EOFException("the file is too short");
                    }
                }
                bytes.flip().asFloatBuffer().get(vectors[word]);
            }
        } catch (IOException e) {
            throw UserException.ofFile("read the words' vectors in", folder, e);
        }
        return vectors;
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw UserException.ofFile("delete the words' vectors in", folder, e);
        }
    }

    private long position(int layer, int word) {
        return ((long) layer * words + word) * width * Float.BYTES;
    }

    private static ByteBuffer buffer(int floats) {
        return ByteBuffer.allocate(floats * Float.BYTES).order(ByteOrder.nativeOrder());
    }
}
