package dev.referent.app.install;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;

/** Serves files on loopback by their encoded paths, with ranges. Like S3, it answers 403 for one that it lacks. */
final class WheelServer implements AutoCloseable {
    final Map<String, byte[]> files = new ConcurrentHashMap<>();

    /** Each GET of a wheel, as its path and first byte. */
    final List<String> downloads = new CopyOnWriteArrayList<>();

    /** The bytes of wheels that are sent before the line breaks for good. */
    final AtomicLong budget = new AtomicLong(Long.MAX_VALUE);

    private final HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);

    WheelServer() throws IOException {
        server.createContext("/", this::answer);
        server.start();
    }

    String address() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getRawPath();
            byte[] bytes = files.get(path);
            if (bytes == null) {
                exchange.sendResponseHeaders(403, -1);
            } else if (exchange.getRequestMethod().equals("HEAD")) {
                exchange.getResponseHeaders().set("Content-Length", String.valueOf(bytes.length));
                exchange.sendResponseHeaders(200, -1);
            } else {
                send(exchange, path, bytes);
            }
        }
    }

    private void send(HttpExchange exchange, String path, byte[] bytes) throws IOException {
        String range = exchange.getRequestHeaders().getFirst("Range");
        int from = range == null ? 0 : Integer.parseInt(range.replaceAll("\\D", ""));
        int count = bytes.length - from;
        if (path.endsWith(".whl")) {
            downloads.add(path + " from " + from);
            count = (int) Math.min(count, budget.get());
            budget.addAndGet(-count);
        }
        if (range != null) {
            exchange.getResponseHeaders()
                    .set("Content-Range", "bytes " + from + "-" + (bytes.length - 1) + "/" + bytes.length);
        }
        exchange.sendResponseHeaders(range == null ? 200 : 206, bytes.length - from);
        exchange.getResponseBody().write(bytes, from, count);
        exchange.getResponseBody().flush();
        exchange.getResponseBody().close(); // throws if bytes are owed, and so drops the connection
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
