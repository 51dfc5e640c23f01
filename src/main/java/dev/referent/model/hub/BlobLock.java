package dev.referent.model.hub;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;

/** Lets one thread of one process download a blob. The system frees the lock if that process dies. */
final class BlobLock {
    // A file lock belongs to the whole process, and closing any channel to its file frees it. So threads queue here.
    private static final Map<Path, Semaphore> TURNS = new ConcurrentHashMap<>();

    /** What is done under the lock. */
    interface Work {
        void run() throws IOException, TransferException, InterruptedException;
    }

    private BlobLock() {}

    /** Calls {@code onWait} if another process has the lock. */
    static void holding(Path file, Runnable onWait, Work work)
            throws IOException, TransferException, InterruptedException {
        Path folder = ModelCache.parent(file);
        Files.createDirectories(folder);
        Semaphore turn = TURNS.computeIfAbsent(folder.toRealPath().resolve(file.getFileName()), f -> new Semaphore(1));
        turn.acquire();
        try (var channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            if (isTaken(channel)) {
                onWait.run();
                channel.lock();
            }
            work.run();
        } finally {
            turn.release();
        }
    }

    private static boolean isTaken(FileChannel channel) {
        try {
            return channel.tryLock() == null;
        } catch (IOException e) {
            return false; // some cluster file systems have no locks; the size and checksum still guard the blob
        }
    }
}
