package dev.referent.web;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.HttpException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Calls the other processes of the installation, at the addresses that they have published. */
final class Peers {
    /** On a request from another process: the run that it chose. Such a request is never passed on again. */
    static final String RUN = "Referent-Run";

    /** A full report of a large corpus takes minutes. */
    static final long PATIENT_MILLIS = 600_000;

    private static final long CONNECT_MILLIS = 5000;
    private static final int CONNECTIONS = 64;
    private static final List<String> PASSED_BACK = List.of("Content-Type", "Content-Disposition", "Cache-Control");

    /** The failure of a request that another process can answer. */
    static final class Elsewhere extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final String owner;
        private final String runId;

        Elsewhere(String owner, String runId) {
            super(null, null, false, false);
            this.owner = owner;
            this.runId = runId;
        }
    }

    private final HttpClient client;
    private final @Nullable Token token;

    Peers(Vertx vertx, @Nullable Token token) {
        client = vertx.createHttpClient(new PoolOptions().setHttp1MaxSize(CONNECTIONS));
        this.token = token;
    }

    /** A failure handler, which passes the request on to its owner and streams the answer back. */
    void forward(RoutingContext context) {
        if (!(context.failure() instanceof Elsewhere elsewhere)) {
            context.next();
            return;
        }
        String url = elsewhere.owner + target(context);
        call(context.request().method(), url, elsewhere.runId, RequestBodies.alreadyRead(context), PATIENT_MILLIS)
                .onSuccess(answer -> passBack(answer, context.response()))
                .onFailure(e -> Responses.error(
                        context,
                        503,
                        unreachable("aggregator", elsewhere.owner, e).getPayload()));
    }

    /** The answer is paused, so that none of it goes by before the caller is ready. */
    Future<HttpClientResponse> call(HttpMethod method, String url, String runId, Buffer body, long silenceMillis) {
        return Future.succeededFuture(url)
                .map(address -> new RequestOptions()
                        .setAbsoluteURI(address)
                        .setMethod(method)
                        .setConnectTimeout(Math.min(CONNECT_MILLIS, silenceMillis))
                        .setIdleTimeout(silenceMillis)
                        .putHeader(RUN, runId))
                .map(options -> token == null ? options : options.putHeader("Authorization", token.bearer()))
                .compose(client::request)
                .compose(request -> request.send(body).map(HttpClientResponse::pause))
                .compose(answer -> answer.statusCode() == 401 || answer.statusCode() == 403
                        ? answer.resume().end().transform(unused -> Future.failedFuture("it has another token or name"))
                        : Future.succeededFuture(answer));
    }

    /** The path and the query alone: a request may come with a whole URL. */
    static String target(RoutingContext context) {
        String query = context.request().query();
        return context.request().path() + (query == null ? "" : "?" + query);
    }

    static Future<Buffer> body(HttpClientResponse answer) {
        Future<Buffer> body = answer.body();
        answer.resume();
        return body;
    }

    static HttpException unreachable(String role, String address, Throwable cause) {
        return new HttpException(
                503,
                "The " + role + " at " + address + " does not answer (" + cause.getMessage()
                        + "). Try again shortly, or check its --advertised-url.",
                cause);
    }

    /** A failure cuts the connection, so no short file passes for whole. */
    private static void passBack(HttpClientResponse answer, HttpServerResponse response) {
        response.setStatusCode(answer.statusCode()).setChunked(true);
        PASSED_BACK.stream()
                .filter(answer.headers()::contains)
                .forEach(name -> response.putHeader(name, answer.getHeader(name)));
        answer.pipe().endOnFailure(false).to(response).onFailure(unused -> {
            response.reset();
            answer.request().reset();
        });
    }
}
