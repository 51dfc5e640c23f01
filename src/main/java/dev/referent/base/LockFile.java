package dev.referent.base;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A lock against other processes and other threads, held until it is closed or the process dies. Its file is made if
 * it is missing, in a folder that must exist, and is never deleted.
 */
public final class LockFile implements Closeable {
    /** The system frees a process's lock when any of its channels to the file closes, so only one may be open. */
    private static final Set<Path> OPEN = ConcurrentHashMap.newKeySet();

    private static final long RETRY_MILLIS = 50;

    private final Path file;
    private final FileChannel channel;
    private boolean closed;

    private LockFile(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    /** Empty if another holds the lock. */
    public static Optional<LockFile> tryAcquire(Path file) throws IOException {
        return attempt(file, false);
    }

    /**
     * Waits for the lock, where it only saves doing the same work twice. Some cluster file systems have no locks, and
     * there this keeps out only the other threads.
     *
     * @param onWait runs once, if another holds the lock
     */
    public static LockFile await(Path file, Runnable onWait) throws IOException, InterruptedException {
        Optional<LockFile> lock = attempt(file, true);
        if (lock.isEmpty()) {
            onWait.run();
        }
        while (lock.isEmpty()) {
            Thread.sleep(RETRY_MILLIS);
            lock = attempt(file, true);
        }
        return lock.get();
    }

    private static Optional<LockFile> attempt(Path file, boolean allowUnsupported) throws IOException {
        Path real = file.toAbsolutePath().resolveSibling(".").toRealPath().resolve(file.getFileName());
        if (!OPEN.add(real)) {
            return Optional.empty();
        }
        LockFile lock;
        try {
            lock = new LockFile(real, FileChannel.open(real, StandardOpenOption.CREATE, StandardOpenOption.WRITE));
        } catch (IOException | RuntimeException e) {
            OPEN.remove(real);
            throw e;
        }
        boolean held = false;
        try {
            held = lock.channel.tryLock() != null;
        } catch (IOException e) {
            if (!allowUnsupported) {
                throw e;
            }
            held = true;
        } finally {
            if (!held) {
                lock.close();
            }
        }
        return held ? Optional.of(lock) : Optional.empty();
    }

    @Override
    public synchronized void close() throws IOException {
        if (!closed) {
            closed = true;
            try {
                channel.close();
            } finally {
                OPEN.remove(file);
            }
        }
    }
}
