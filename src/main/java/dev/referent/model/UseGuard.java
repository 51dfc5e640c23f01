package dev.referent.model;

import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** Keeps a model loaded while anyone uses it. Freeing native memory under a running kernel would crash the JVM. */
final class UseGuard {
    @FunctionalInterface
    interface Work<T, E extends Exception> {
        T call() throws E;
    }

    private final ReadWriteLock lock = new ReentrantReadWriteLock();
    private boolean ended;

    <T, E extends Exception> T during(Work<T, E> work) throws E {
        Lock using = lock.readLock();
        using.lock();
        try {
            if (ended) {
                throw new IllegalStateException("the encoder is closed");
            }
            return work.call();
        } finally {
            using.unlock();
        }
    }

    /** Waits for the work that is under way, and lets no more begin. */
    void end(Runnable free) {
        lock.writeLock().lock();
        try {
            ended = true;
            free.run();
        } finally {
            lock.writeLock().unlock();
        }
    }
}
