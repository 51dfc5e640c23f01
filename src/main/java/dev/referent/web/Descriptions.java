package dev.referent.web;

import dev.referent.base.Texts;
import dev.referent.stream.kafka.Definitions;
import io.vertx.core.buffer.Buffer;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.HttpException;
import java.util.List;

/** Serves the OpenAPI file and the topics' schemas. They lie as in {@code kafka/}, so that their references hold. */
final class Descriptions {
    private static final List<String> SCHEMAS = List.of(
            "sentences.json", "metrics.json", "assignments.json", "alerts.json", "studies.json", "dead-letters.json");

    private Descriptions() {}

    static void mount(Router router) {
        router.get("/api/openapi.yaml").handler(context -> send(context, "openapi.yaml", "application/yaml"));
        router.get("/api/schemas/:file").handler(context -> {
            String file = context.pathParam("file");
            if (!SCHEMAS.contains(file)) {
                throw new HttpException(
                        404,
                        "There is no schema " + Texts.quoted(file) + ". There are " + String.join(", ", SCHEMAS) + ".");
            }
            send(context, "schemas/" + file, "application/schema+json");
        });
    }

    private static void send(RoutingContext context, String file, String type) {
        context.response().putHeader("Content-Type", type).end(Buffer.buffer(Definitions.bytes(file)));
    }
}
