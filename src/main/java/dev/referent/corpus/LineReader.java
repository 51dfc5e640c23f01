package dev.referent.corpus;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Streams the lines of a JSON Lines file, ended by LF, CRLF or CR, in bounded memory. */
public final class LineReader implements Closeable {
    private static final int STUB_BYTES = 1024;

    private final InputStream in;
    private final byte[] chunk = new byte[1 << 16];
    private final byte[] line = new byte[Limits.RECORD_BYTES];
    private int position;
    private int filled;
    private boolean afterCarriageReturn;
    private long number;

    public LineReader(InputStream raw) throws IOException {
        this.in = Utf8Streams.of(raw);
    }

    public static LineReader open(Path file) throws IOException {
        InputStream raw = Files.newInputStream(file);
        try {
            return new LineReader(raw);
        } catch (IOException e) {
            raw.close();
            throw e;
        }
    }

    /** The next line that is not blank, or null at the end. */
    public @Nullable Line next() throws IOException {
        for (long size = readLine(); size >= 0; size = readLine()) {
            number++;
            if (size > line.length) {
                return new Line(number, Arrays.copyOf(line, STUB_BYTES), size);
            }
            if (!isBlank((int) size)) {
                return new Line(number, Arrays.copyOf(line, (int) size), size);
            }
        }
        return null;
    }

    /** Fills {@link #line} as far as it goes, and returns the whole line's size, or -1 at the end. */
    private long readLine() throws IOException {
        long size = 0;
        while (position < filled || refill()) {
            byte b = chunk[position++];
            boolean endsCrLf = b == '\n' && afterCarriageReturn;
            afterCarriageReturn = b == '\r';
            if (b != '\n' && b != '\r') {
                if (size < line.length) {
                    line[(int) size] = b;
                }
                size++;
            } else if (!endsCrLf) {
                return size;
            }
        }
        return size == 0 ? -1 : size;
    }

    private boolean refill() throws IOException {
        position = 0;
        filled = in.read(chunk);
        return filled > 0;
    }

    private boolean isBlank(int size) {
        for (int i = 0; i < size; i++) {
            // 0x1A is the end-of-file mark that Windows' copy command appends.
            if (line[i] != ' ' && line[i] != '\t' && line[i] != 0x1A) {
                return false;
            }
        }
        return true;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
