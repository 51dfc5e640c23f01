package dev.referent.model.hub;

import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A response's bytes, read with a limit on silence. HttpClient's own timeout ends when the headers arrive. */
final class Body implements HttpResponse.BodySubscriber<Body> {
    private static final int READ_AHEAD = 64;

    private record Event(Optional<List<ByteBuffer>> bytes, boolean failed) {}

    private final BlockingQueue<Event> events = new LinkedBlockingQueue<>();
    private final CompletableFuture<Flow.Subscription> subscribed = new CompletableFuture<>();

    /** The next bytes, or empty at the end. */
    Optional<List<ByteBuffer>> next(Duration limit) throws TransferException, InterruptedException {
        Event event = events.poll(limit.toMillis(), TimeUnit.MILLISECONDS);
        if (event == null) {
            throw new TransferException("the download stalled for " + Http.seconds(limit));
        }
        if (event.failed()) {
            throw new TransferException("the connection broke");
        }
        if (event.bytes().isPresent()) {
            subscribed.join().request(1);
        }
        return event.bytes();
    }

    /** Drops the connection, unless the body has ended. */
    void cancel() {
        subscribed.join().cancel();
    }

    @Override
    public CompletionStage<Body> getBody() {
        return subscribed.thenApply(subscription -> this);
    }

    @Override
    public void onSubscribe(Flow.Subscription subscription) {
        subscription.request(READ_AHEAD);
        subscribed.complete(subscription);
    }

    @Override
    public void onNext(List<ByteBuffer> bytes) {
        events.add(new Event(Optional.of(bytes), false));
    }

    @Override
    public void onError(Throwable cause) {
        subscribed.completeExceptionally(cause);
        events.add(new Event(Optional.empty(), true));
    }

    @Override
    public void onComplete() {
        events.add(new Event(Optional.empty(), false));
    }
}
