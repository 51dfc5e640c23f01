package dev.referent.app;

import dev.referent.base.UserException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/**
 * Everything that a command has opened, closed in reverse order when it ends, fails or gets a signal. The first failure
 * on any thread ends every wait.
 */
public final class Lifetime implements AutoCloseable {
    private final Deque<AutoCloseable> owned = new ArrayDeque<>();
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private final Thread hook = new Thread(this::closeAll, "referent-shutdown");

    public Lifetime() {
        Runtime.getRuntime().addShutdownHook(hook);
    }

    public <T extends AutoCloseable> T own(T resource) {
        synchronized (owned) {
            owned.push(resource);
        }
        return resource;
    }

    void fail(Throwable failure) {
        if (!ended.completeExceptionally(failure)) {
            LoggerFactory.getLogger(Lifetime.class).debug("A failure after the first", failure);
        }
    }

    /** Waits for the work, unless something else fails first. */
    public <T> T await(CompletionStage<T> work) {
        CompletableFuture<T> result = work.toCompletableFuture();
        CompletableFuture.anyOf(result, ended).join();
        return result.join();
    }

    /** Waits for a failure or a signal. */
    public void awaitEnd() {
        ended.join();
    }

    /** Sleeps, unless something fails first. */
    public void pause(long millis) {
        await(new CompletableFuture<Boolean>().completeOnTimeout(true, millis, TimeUnit.MILLISECONDS));
    }

    @Override
    public void close() {
        closeAll();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException e) {
            LoggerFactory.getLogger(Lifetime.class).debug("A signal came first", e);
        }
    }

    private void closeAll() {
        fail(new UserException("Stopped."));
        synchronized (owned) {
            while (!owned.isEmpty()) {
                try {
                    owned.pop().close();
                } catch (Exception e) {
                    LoggerFactory.getLogger(Lifetime.class).warn("Could not stop cleanly: {}", e.toString());
                }
            }
        }
    }
}
