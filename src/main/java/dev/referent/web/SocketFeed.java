package dev.referent.web;

import dev.referent.base.Json;
import dev.referent.scoring.Report;
import dev.referent.stream.monitor.PipelineStatus;
import io.reactivex.rxjava3.core.Flowable;
import io.reactivex.rxjava3.core.Observable;
import io.reactivex.rxjava3.core.Scheduler;
import io.reactivex.rxjava3.core.Single;
import io.reactivex.rxjava3.disposables.CompositeDisposable;
import io.vertx.core.http.ServerWebSocket;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Sends each WebSocket a snapshot, and then what changes. Vert.x would queue without bound for a client that does not
 * read, so such a client is skipped, and gets a new snapshot once it has caught up. While no socket is open, it does no
 * work and asks Kafka nothing. Used from one event loop.
 */
final class SocketFeed {
    /** The pause between two views. Each takes several requests to the broker. */
    private static final long VIEW_MILLIS = 400;

    /** A report goes out at once, unless another went less than this long ago. */
    private static final long REPORTS_MILLIS = 50;

    private final Flowable<PipelineStatus> views;
    private final Observable<?> reportChanges;
    private final Supplier<List<Report>> latest;
    private final CompositeDisposable following = new CompositeDisposable();
    private final Set<ServerWebSocket> current = new HashSet<>();
    private final Set<ServerWebSocket> owedSnapshot = new HashSet<>();
    private Map<String, Report> sent = Map.of();
    private @Nullable PipelineStatus view;

    /**
     * @param look asks the broker on each subscription, and answers on the event loop
     * @param reportChanges emits, on any thread, when {@code latest} has something new
     * @param latest gives the newest reports, none of them settled, without asking the broker
     */
    SocketFeed(
            Single<PipelineStatus> look,
            Observable<?> reportChanges,
            Supplier<List<Report>> latest,
            Scheduler eventLoop) {
        views = look.repeatWhen(
                done -> done.concatMap(unused -> Flowable.timer(VIEW_MILLIS, TimeUnit.MILLISECONDS, eventLoop)));
        this.reportChanges = reportChanges
                .throttleLatest(REPORTS_MILLIS, TimeUnit.MILLISECONDS, eventLoop)
                .observeOn(eventLoop);
        this.latest = latest;
    }

    void join(ServerWebSocket socket) {
        socket.exceptionHandler(unused -> socket.close()).closeHandler(unused -> leave(socket));
        owedSnapshot.add(socket);
        if (following.size() == 0) {
            following.addAll(views.subscribe(this::publish), reportChanges.subscribe(unused -> publishReports()));
        } else {
            publishReports();
        }
    }

    /** Nothing is sent after this. */
    void stop() {
        following.dispose();
    }

    private void leave(ServerWebSocket socket) {
        current.remove(socket);
        owedSnapshot.remove(socket);
        if (current.isEmpty() && owedSnapshot.isEmpty()) {
            following.clear();
            view = null; // the next socket waits for a fresh one
        }
    }

    /** Sends the status, and the reports that have settled or ceased to. */
    private void publish(PipelineStatus now) {
        view = now;
        List<Object> messages = changedReports(now);
        messages.add(Map.of("type", "status", "status", now.status()));
        send(messages, now);
    }

    /** Sends the reports that have come since the last view. The next will say whether they have settled. */
    private void publishReports() {
        PipelineStatus last = view;
        if (last != null) {
            send(changedReports(last), last);
        }
    }

    /** A view may be older than what was sent already, so it only says which of the latest reports have settled. */
    private List<Object> changedReports(PipelineStatus last) {
        Map<String, Report> reports = new LinkedHashMap<>();
        latest.get().forEach(report -> reports.put(key(report), report));
        last.reports().forEach(viewed -> reports.replace(key(viewed), viewed.withSettled(false), viewed));
        List<Object> messages = new ArrayList<>();
        reports.forEach((key, report) -> {
            if (!report.equals(sent.get(key))) {
                messages.add(Map.of("type", "report", "report", report));
            }
        });
        if (!reports.keySet().containsAll(sent.keySet())) { // only a snapshot can say that a corpus has gone
            owedSnapshot.addAll(current);
            current.clear();
        }
        sent = reports;
        return messages;
    }

    private void send(List<Object> messages, PipelineStatus last) {
        if (!messages.isEmpty() && !current.isEmpty()) {
            List<String> texts = messages.stream().map(Json::text).toList();
            for (ServerWebSocket socket : List.copyOf(current)) {
                if (isFull(socket)) {
                    current.remove(socket);
                    owedSnapshot.add(socket);
                } else {
                    texts.forEach(socket::writeTextMessage);
                }
            }
        }
        List<ServerWebSocket> ready =
                owedSnapshot.stream().filter(socket -> !isFull(socket)).toList();
        if (!ready.isEmpty()) {
            String snapshot = Json.text(Map.of("type", "snapshot", "reports", sent.values(), "status", last.status()));
            for (ServerWebSocket socket : ready) {
                owedSnapshot.remove(socket);
                current.add(socket);
                socket.writeTextMessage(snapshot);
            }
        }
    }

    private static String key(Report report) {
        return report.run().key(report.corpus());
    }

    /** Vert.x throws when a closing socket is asked about its queue. */
    private static boolean isFull(ServerWebSocket socket) {
        return socket.isClosed() || socket.writeQueueFull();
    }
}
