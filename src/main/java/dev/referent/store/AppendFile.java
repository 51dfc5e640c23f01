package dev.referent.store;

import dev.referent.base.UserException;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.zip.CRC32C;

/** A file that only grows. One thread appends; any thread may read what was appended before. */
final class AppendFile implements Closeable {
    private static final int PART_BYTES = 256 * 1024;

    private final Path path;
    private final FileChannel channel;
    private volatile long length;

    /** Opens the file at a checkpoint's length, dropping whatever was written after that checkpoint. */
    AppendFile(Path path, long length) {
        this.path = path;
        this.length = length;
        try {
            channel = FileChannel.open(
                    path, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
            long found = channel.size();
            if (found < length) {
                channel.close();
                throw damaged("it has " + found + " bytes, and the checkpoint expects " + length);
            }
            channel.truncate(length);
        } catch (IOException e) {
            throw failed("open", e);
        }
    }

    long length() {
        return length;
    }

    void append(ByteBuffer bytes) {
        try {
            long end = length;
            while (bytes.hasRemaining()) {
                end += channel.write(bytes, end);
            }
            length = end;
        } catch (IOException e) {
            throw failed("write", e);
        }
    }

    /** The bytes at that position, little-endian. */
    ByteBuffer read(long position, int size) {
        try {
            return readFully(channel, position, size);
        } catch (IOException e) {
            throw failed("read", e);
        }
    }

    /** Fills a new buffer from that position on. A direct one is filled without a copy. */
    void read(long position, ByteBuffer into) {
        try {
            fill(channel, position, into);
        } catch (IOException e) {
            throw failed("read", e);
        }
    }

    static ByteBuffer readFully(FileChannel channel, long position, int size) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
        fill(channel, position, bytes);
        return bytes.flip();
    }

    static void fill(FileChannel channel, long position, ByteBuffer bytes) throws IOException {
        while (bytes.hasRemaining()) {
            if (channel.read(bytes, position + bytes.position()) < 0) {
                throw new EOFException("it ends early");
            }
        }
    }

    /** Reads the whole file. */
    CRC32C checksum() {
        CRC32C crc = new CRC32C();
        ByteBuffer part = ByteBuffer.allocate(PART_BYTES);
        for (long position = 0; position < length; position += PART_BYTES) {
            read(position, part.clear().limit((int) Math.min(PART_BYTES, length - position)));
            crc.update(part.flip());
        }
        return crc;
    }

    void sync() {
        try {
            channel.force(false);
        } catch (IOException e) {
            throw failed("write", e);
        }
    }

    DamageException damaged(String how) {
        return new DamageException(path, how);
    }

    private UserException failed(String action, IOException e) {
        return e instanceof ClosedChannelException
                ? new UserException("The corpus has just been compacted, moved or deleted. Try again.", e)
                : UserException.ofFile(action, path, e);
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
