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

/** Undoes how a text file was saved: gzip, UTF-16 and byte order marks. */
final class Utf8Streams {
    private Utf8Streams() {}

    static InputStream of(InputStream raw) throws IOException {
        InputStream in = new BufferedInputStream(raw);
        if (startsWith(in, 0x1F, 0x8B)) {
            in = new BufferedInputStream(new GZIPInputStream(in));
        }
        if (startsWith(in, 0xEF, 0xBB, 0xBF)) {
            in.skipNBytes(3);
            return in;
        }
        if (startsWith(in, 0xFF, 0xFE) || startsWith(in, 0xFE, 0xFF)) {
            return transcode(in, StandardCharsets.UTF_16);
        }
        if (startsWith(in, '{', 0)) {
            return transcode(in, StandardCharsets.UTF_16LE);
        }
        return startsWith(in, 0, '{') ? transcode(in, StandardCharsets.UTF_16BE) : in;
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
            found[i] = in.read();
        }
        in.reset();
        return Arrays.equals(found, expected);
    }
}
