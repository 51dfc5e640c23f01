package dev.referent.corpus.formats;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.ProxyInputStream;

/** Fails past a number of bytes, where a bounded stream would seem to end. */
final class Capped extends ProxyInputStream {
    private final long limit;
    private long count;

    Capped(InputStream in, long limit) {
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
