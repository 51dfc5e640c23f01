package dev.referent.corpus;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/** Undoes how a text file was saved: gzip, UTF-16, UTF-32 and byte order marks. */
public final class Utf8Streams {
    /** Without a mark, UTF-16 shows in the zero byte of a first character that is Latin. */
    private static final int NOT_ZERO = -2;

    private Utf8Streams() {}

    public static InputStream of(InputStream raw) throws IOException {
        InputStream in = new BufferedInputStream(raw);
        if (startsWith(in, 0x1F, 0x8B)) {
            in = new BufferedInputStream(new GZIPInputStream(in, 1 << 16));
        }
        if (startsWith(in, 0xEF, 0xBB, 0xBF)) {
            in.skipNBytes(3);
            return in;
        }
        if (startsWith(in, 0xFF, 0xFE, 0, 0) || startsWith(in, 0, 0, 0xFE, 0xFF)) {
            return transcode(in, Charset.forName("UTF-32"));
        }
        if (startsWith(in, 0xFF, 0xFE) || startsWith(in, 0xFE, 0xFF)) {
            return transcode(in, StandardCharsets.UTF_16);
        }
        if (startsWith(in, NOT_ZERO, 0)) {
            return transcode(in, StandardCharsets.UTF_16LE);
        }
        return startsWith(in, 0, NOT_ZERO) ? transcode(in, StandardCharsets.UTF_16BE) : in;
    }

    private static InputStream transcode(InputStream in, Charset charset) throws IOException {
        return ReaderInputStream.builder()
                .setReader(new InputStreamReader(in, charset))
                .setCharset(StandardCharsets.UTF_8)
                .get();
    }

    private static boolean startsWith(InputStream in, int... expected) throws IOException {
        int[] found = new int[expected.length];
        in.mark(found.length);
        for (int i = 0; i < found.length; i++) {
            int next = in.read();
            found[i] = expected[i] == NOT_ZERO && next > 0 ? NOT_ZERO : next;
        }
        in.reset();
        return Arrays.equals(found, expected);
    }
}
