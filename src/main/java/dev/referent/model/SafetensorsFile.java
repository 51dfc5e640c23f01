package dev.referent.model;

import com.fasterxml.jackson.databind.JsonNode;
import dev.referent.base.UserException;
import dev.referent.tensor.FloatFormat;
import dev.referent.tensor.Tensor;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One safetensors file: the length of a JSON header, the header, then the tensors' bytes.
 *
 * <p>Each tensor is read straight into libtorch's memory. Mapping the file would count it as resident a second time.
 */
public final class SafetensorsFile {
    static final String NOTES = "__metadata__";

    private static final int MAX_HEADER_BYTES = 100_000_000;

    /** A Java buffer holds 2 GB at most, and the embeddings of a large model take more. */
    static final int PIECE_BYTES = 1 << 26;

    private final Path file;
    private final JsonNode header;
    private final long dataStart;

    public SafetensorsFile(Path file) {
        this.file = file;
        try {
            long size = Files.size(file);
            dataStart = Long.BYTES + headerLength(size);
            ByteBuffer json = ByteBuffer.allocate((int) dataStart - Long.BYTES);
            header = DamagedFiles.parseObject(file, fill(json, Long.BYTES).array());
            for (JsonNode entry : header) {
                if (entry.path("data_offsets").path(1).asLong() > size - dataStart) {
                    throw DamagedFiles.damaged(file, "it is cut short, at " + size + " bytes");
                }
            }
        } catch (IOException e) {
            throw DamagedFiles.unreadable(file, e);
        }
    }

    Set<String> names() {
        return header.propertyStream().map(entry -> entry.getKey()).collect(Collectors.toSet());
    }

    /** A text that was saved beside the tensors. */
    public String note(String name) {
        JsonNode note = header.path(NOTES).path(name);
        if (!note.isTextual()) {
            throw DamagedFiles.damaged(file, "its header lacks " + name);
        }
        return note.asText();
    }

    /** The tensor as it is stored, which the caller owns. It must have the given shape. */
    public Tensor read(String name, long... shape) {
        JsonNode entry = header.path(name);
        if (entry.isMissingNode()) {
            throw DamagedFiles.damaged(file, name + " is missing");
        }
        long[] stored =
                entry.path("shape").valueStream().mapToLong(JsonNode::asLong).toArray();
        if (!Arrays.equals(stored, shape)) {
            throw new UserException(file + ": " + name + " has the shape " + Arrays.toString(stored)
                    + ", but config.json implies " + Arrays.toString(shape) + ". Take both files from the same model.");
        }
        FloatFormat format = format(name, entry.path("dtype").asText());
        long start = entry.path("data_offsets").path(0).asLong(-1);
        long bytes = entry.path("data_offsets").path(1).asLong() - start;
        if (start < 0 || bytes != Arrays.stream(shape).reduce(format.bytes(), (a, b) -> a * b)) {
            throw DamagedFiles.damaged(file, "the bytes of " + name + " do not fit its shape");
        }
        return Tensor.ofPieces(
                format, shape, PIECE_BYTES, (memory, before) -> fill(memory, dataStart + start + before));
    }

    private FloatFormat format(String name, String type) {
        return switch (type) {
            case "F32" -> FloatFormat.FP32;
            case "F16" -> FloatFormat.FP16;
            case "BF16" -> FloatFormat.BF16;
            default ->
                throw new UserException(file + ": " + name + " is stored as " + type
                        + ". Use a copy of the model in F32, F16 or BF16, not a quantized one.");
        };
    }

    private long headerLength(long size) {
        if (size < Long.BYTES) {
            throw DamagedFiles.damaged(file, "it is cut short, at " + size + " bytes");
        }
        ByteBuffer first = fill(ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN), 0);
        if (new String(first.array(), StandardCharsets.US_ASCII).equals("version ")) {
            throw new UserException(file + " is only a Git LFS pointer. Run `git lfs pull` in its folder.");
        }
        long length = first.getLong(0);
        if (length < 0 || length > Math.min(size - Long.BYTES, MAX_HEADER_BYTES)) {
            throw DamagedFiles.damaged(file, "it has no whole safetensors header");
        }
        return length;
    }

    private ByteBuffer fill(ByteBuffer buffer, long position) {
        try (FileChannel channel = FileChannel.open(file)) {
            while (buffer.hasRemaining()) {
                if (channel.read(buffer, position + buffer.position()) < 0) {
                    throw new EOFException("it ends early");
                }
            }
            return buffer;
        } catch (IOException e) {
            throw DamagedFiles.unreadable(file, e);
        }
    }
}
