package dev.referent.model;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.referent.base.Json;
import dev.referent.tensor.Parameters.Slot;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;

/** Writes fp32 tensors as a {@link SafetensorsFile}, straight from libtorch's memory. */
public final class SafetensorsWriter {
    private SafetensorsWriter() {}

    public static void write(Path file, List<Slot> tensors, Map<String, String> notes) throws IOException {
        try (FileChannel out = FileChannel.open(
                file, StandardOpenOption.CREATE, StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING)) {
            writeAll(out, header(tensors, notes));
            for (Slot tensor : tensors) {
                tensor.value()
                        .readPieces(tensor.shape().count(), SafetensorsFile.PIECE_BYTES, piece -> writeAll(out, piece));
            }
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private static ByteBuffer header(List<Slot> tensors, Map<String, String> notes) {
        ObjectNode header = Json.MAPPER.createObjectNode();
        // transformers refuses a file whose notes do not name a framework.
        notes.forEach(header.putObject(SafetensorsFile.NOTES).put("format", "pt")::put);
        long offset = 0;
        for (Slot tensor : tensors) {
            ObjectNode entry = header.putObject(tensor.shape().name()).put("dtype", "F32");
            tensor.shape().sizes().forEach(entry.putArray("shape")::add);
            long end = offset + tensor.shape().count() * Float.BYTES;
            entry.putArray("data_offsets").add(offset).add(end);
            offset = end;
        }
        byte[] json = Json.bytes(header);
        int length = (json.length + 7) / 8 * 8; // readers that map the file want the tensors aligned
        ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES + length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.putLong(length).put(json);
        while (bytes.hasRemaining()) {
            bytes.put((byte) ' ');
        }
        return bytes.flip();
    }

    private static void writeAll(FileChannel out, ByteBuffer bytes) {
        try {
            while (bytes.hasRemaining()) {
                out.write(bytes);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
