package dev.referent.model.hub;

import java.math.BigDecimal;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Requests with a deadline. Redirects are followed here, so that the token goes to the hub and nowhere else. */
final class Http {
    private static final int MAX_REDIRECTS = 10;

    private final HubSettings settings;
    private @Nullable HttpClient client;

    Http(HubSettings settings) {
        this.settings = settings;
        settings.proxies().allowPassword();
    }

    /** Follows redirects until one says {@code enough}. */
    Reply head(URI uri, Duration limit, Predicate<Reply> enough) throws TransferException, InterruptedException {
        return follow(HttpRequest.newBuilder(uri).method("HEAD", HttpRequest.BodyPublishers.noBody()), limit, enough);
    }

    /** Asks for the bytes from {@code offset} on. The caller cancels the body. */
    Reply get(URI uri, long offset) throws TransferException, InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(uri);
        if (offset > 0) {
            request.header("Range", "bytes=" + offset + "-");
        }
        return follow(request, settings.timeout(), reply -> false);
    }

    private Reply follow(HttpRequest.Builder request, Duration limit, Predicate<Reply> enough)
            throws TransferException, InterruptedException {
        HttpClient http = client();
        long deadline = System.nanoTime() + limit.toNanos();
        List<HttpHeaders> hops = new ArrayList<>();
        URI uri = request.build().uri();
        while (hops.size() <= MAX_REDIRECTS) {
            Future<HttpResponse<Body>> pending = http.sendAsync(addressed(request, uri), info -> new Body());
            HttpResponse<Body> response = await(pending, deadline, limit);
            hops.add(response.headers());
            var reply = new Reply(response.statusCode(), List.copyOf(hops), response.body());
            if (!reply.isRedirect() || enough.test(reply)) {
                return reply;
            }
            reply.body().cancel();
            uri = redirected(uri, reply.header("Location").orElseThrow());
        }
        throw new TransferException("too many redirects");
    }

    private HttpRequest addressed(HttpRequest.Builder template, URI uri) {
        HttpRequest.Builder request =
                template.copy().uri(uri).header("User-Agent", "referent").header("Accept-Encoding", "identity");
        if (isHub(uri)) {
            settings.token().ifPresent(token -> request.header("Authorization", "Bearer " + token));
        }
        settings.proxies().authorization(uri).ifPresent(value -> request.header("Proxy-Authorization", value));
        return request.build();
    }

    private boolean isHub(URI uri) {
        URI hub = settings.endpoint();
        return uri.getScheme().equalsIgnoreCase(hub.getScheme())
                && uri.getHost().equalsIgnoreCase(hub.getHost())
                && port(uri) == port(hub);
    }

    static URI redirected(URI from, String location) throws TransferException {
        URI to;
        try {
            to = from.resolve(location);
        } catch (IllegalArgumentException e) {
            throw new TransferException("a redirect to a malformed address");
        }
        if (!canAsk(to) || (isSecure(from) && !isSecure(to))) {
            throw new TransferException("a redirect to an unsafe address");
        }
        return to;
    }

    private static <T> T await(Future<T> pending, long deadline, Duration limit)
            throws TransferException, InterruptedException {
        try {
            return pending.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
            pending.cancel(true);
            throw new TransferException("no answer in " + seconds(limit));
        } catch (InterruptedException e) {
            pending.cancel(true);
            throw e;
        } catch (ExecutionException e) {
            throw new TransferException(reason(e));
        }
    }

    private static String reason(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SSLException) {
                return "TLS failed: " + cause.getMessage();
            }
            if (cause instanceof ConnectException) {
                return "no connection";
            }
            if (String.valueOf(cause.getMessage()).matches("Tunnel failed, got: \\d+")) {
                return "the proxy refused the connection";
            }
        }
        return "the connection broke";
    }

    /** Built on first use: loading the trusted certificates would slow an offline start. */
    private synchronized HttpClient client() {
        if (client == null) {
            client = HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .proxy(settings.proxies())
                    .build();
        }
        return client;
    }

    static boolean canAsk(URI uri) {
        return uri.getHost() != null
                && uri.getPort() <= 65_535
                && (isSecure(uri) || "http".equalsIgnoreCase(uri.getScheme()));
    }

    static int port(URI uri) {
        int usual = isSecure(uri) ? 443 : 80;
        return uri.getPort() < 0 ? usual : uri.getPort();
    }

    static String seconds(Duration time) {
        return BigDecimal.valueOf(time.toMillis(), 3).stripTrailingZeros().toPlainString() + " s";
    }

    private static boolean isSecure(URI uri) {
        return "https".equalsIgnoreCase(uri.getScheme());
    }
}
