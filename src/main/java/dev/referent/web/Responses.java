package dev.referent.web;

import dev.referent.base.Json;
import dev.referent.base.UserException;
import dev.referent.store.Disk;
import io.vertx.core.buffer.Buffer;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.HttpException;
import java.util.Map;
import org.slf4j.LoggerFactory;

/** Every answer of the API is JSON, and every failure is {@code {"error": "what to do"}}. */
final class Responses {
    private Responses() {}

    /** For a worker thread to call on a large answer, which would hold up the event loop. */
    static Buffer encode(Object body) {
        return Buffer.buffer(Json.bytes(body));
    }

    /** The body is a value, or what {@link #encode} made of one. */
    static void json(RoutingContext context, int status, Object body) {
        if (!context.response().headWritten()) {
            context.response()
                    .setStatusCode(status)
                    .putHeader("Content-Type", "application/json; charset=utf-8")
                    .putHeader("Cache-Control", "no-store")
                    .end(body instanceof Buffer encoded ? encoded : encode(body));
        }
    }

    static void error(RoutingContext context, int status, String message) {
        json(context, status, Map.of("error", message));
    }

    static void failure(RoutingContext context) {
        Throwable failure = context.failure();
        if (failure instanceof HttpException known && known.getPayload() != null) {
            error(context, known.getStatusCode(), known.getPayload());
        } else if (failure instanceof Disk.FullException) {
            error(context, 507, String.valueOf(failure.getMessage()));
        } else if (failure instanceof UserException) {
            error(context, 503, String.valueOf(failure.getMessage()));
        } else if (context.statusCode() >= 400 && context.statusCode() < 500) {
            error(
                    context,
                    context.statusCode(),
                    context.statusCode() == 413 ? "The body is too large." : "The request is malformed.");
        } else {
            LoggerFactory.getLogger(Responses.class).error("A request failed", failure);
            error(context, 500, "Referent failed on this request. Its log has the cause.");
        }
    }
}
