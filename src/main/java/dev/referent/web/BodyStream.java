package dev.referent.web;

import io.reactivex.rxjava3.core.Flowable;
import io.reactivex.rxjava3.disposables.Disposable;
import io.vertx.core.buffer.Buffer;
import java.io.IOException;
import java.io.InputStream;
import java.util.Iterator;

/** A request's body for a worker thread to read. It is fetched as it is read, so an upload of any size fits. */
final class BodyStream extends InputStream {
    private static final int CHUNKS_AHEAD = 16;

    private final Iterator<Buffer> chunks;
    private Buffer chunk = Buffer.buffer();
    private int position;

    BodyStream(Flowable<Buffer> body) {
        chunks = body.blockingIterable(CHUNKS_AHEAD).iterator();
    }

    @Override
    public int read() throws IOException {
        return fill() ? chunk.getUnsignedByte(position++) : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (!fill()) {
            return -1;
        }
        int count = Math.min(length, chunk.length() - position);
        chunk.getBytes(position, position + count, into, offset);
        position += count;
        return count;
    }

    /** Waits for the next chunk: gzip takes 0 to mean that no further member follows. */
    @Override
    public int available() throws IOException {
        return fill() ? chunk.length() - position : 0;
    }

    @Override
    public void close() {
        ((Disposable) chunks).dispose();
    }

    private boolean fill() throws IOException {
        try {
            while (position == chunk.length()) {
                if (!chunks.hasNext()) {
                    return false;
                }
                chunk = chunks.next();
                position = 0;
            }
            return true;
        } catch (RuntimeException e) {
            throw new IOException("the upload broke off", e);
        }
    }
}
