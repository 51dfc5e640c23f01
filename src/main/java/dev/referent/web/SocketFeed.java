package dev.referent.web;

import dev.referent.base.Json;
import dev.referent.scoring.Report;
import dev.referent.stream.monitor.PipelineStatus;
import io.vertx.core.http.ServerWebSocket;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Sends each WebSocket a snapshot, and then what changes. Vert.x would queue without bound for a client that does not
 * read, so such a client is skipped, and gets a new snapshot once it has caught up. Used from one event loop.
 */
final class SocketFeed {
    private final Supplier<List<Report>> latest;
    private final Set<ServerWebSocket> current = new HashSet<>();
    private final Set<ServerWebSocket> owedSnapshot = new HashSet<>();
    private Map<String, Report> sent = Map.of();
    private @Nullable PipelineStatus view;

    /** {@code latest} gives the newest reports, none of them settled, without asking the broker. */
    SocketFeed(Supplier<List<Report>> latest) {
        this.latest = latest;
    }

    void join(ServerWebSocket socket) {
        socket.exceptionHandler(unused -> socket.close()).closeHandler(unused -> {
            current.remove(socket);
            owedSnapshot.remove(socket);
        });
        owedSnapshot.add(socket);
        publishReports();
    }

    /** Sends the status, and the reports that have settled or ceased to. */
    void publish(PipelineStatus now) {
        view = now;
        List<Object> messages = changedReports(now);
        messages.add(Map.of("type", "status", "status", now.status()));
        send(messages, now);
    }

    /** Sends the reports that have come since the last view. The next will say whether they have settled. */
    void publishReports() {
        PipelineStatus last = view;
        if (last != null && !(current.isEmpty() && owedSnapshot.isEmpty())) {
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
