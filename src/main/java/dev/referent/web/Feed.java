package dev.referent.web;

import dev.referent.corpus.Json;
import dev.referent.report.Report;
import dev.referent.stream.monitor.View;
import io.vertx.core.http.ServerWebSocket;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Sends each WebSocket a snapshot, and then what changes. Vert.x would queue without bound for a client that does not
 * read, so such a client is skipped, and gets a new snapshot once it has caught up. Used from one event loop.
 */
final class Feed {
    private final Set<ServerWebSocket> current = new HashSet<>();
    private final Set<ServerWebSocket> owedSnapshot = new HashSet<>();
    private @Nullable View last;

    void join(ServerWebSocket socket) {
        socket.exceptionHandler(unused -> socket.close()).closeHandler(unused -> {
            current.remove(socket);
            owedSnapshot.remove(socket);
        });
        owedSnapshot.add(socket);
        sendSnapshots();
    }

    void publish(View view) {
        List<Report> before = last == null ? List.of() : last.reports();
        last = view;
        if (!current.isEmpty()) {
            List<String> updates = new ArrayList<>();
            view.reports().stream()
                    .filter(report -> !before.contains(report))
                    .forEach(report -> updates.add(Json.text(Map.of("type", "report", "report", report))));
            updates.add(Json.text(Map.of("type", "status", "status", view.status())));
            for (ServerWebSocket socket : List.copyOf(current)) {
                if (isFull(socket)) {
                    current.remove(socket);
                    owedSnapshot.add(socket);
                } else {
                    updates.forEach(socket::writeTextMessage);
                }
            }
        }
        sendSnapshots();
    }

    private void sendSnapshots() {
        List<ServerWebSocket> ready =
                owedSnapshot.stream().filter(socket -> !isFull(socket)).toList();
        if (last == null || ready.isEmpty()) {
            return;
        }
        String snapshot = Json.text(Map.of("type", "snapshot", "reports", last.reports(), "status", last.status()));
        for (ServerWebSocket socket : ready) {
            owedSnapshot.remove(socket);
            current.add(socket);
            socket.writeTextMessage(snapshot);
        }
    }

    /** Vert.x throws when a closing socket is asked about its queue. */
    private static boolean isFull(ServerWebSocket socket) {
        return socket.isClosed() || socket.writeQueueFull();
    }
}
