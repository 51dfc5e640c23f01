package dev.referent.corpus.read;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.ProxyInputStream;

/** Fails past a number of bytes, where a bounded stream would seem to end. */
final class SizeLimitedStream extends ProxyInputStream {
    private final long limit;
    private long count;

    SizeLimitedStream(InputStream in, long limit) {
        super(in);
        this.limit = limit;
    }

    @Override
    protected void afterRead(int bytes) throws IOException {
        count += Math.max(0, bytes);
        if (count > limit) {
            throw new TooLargeException(limit);
        }
    }
}
