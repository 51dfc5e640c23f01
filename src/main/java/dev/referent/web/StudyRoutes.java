package dev.referent.web;

import com.fasterxml.jackson.databind.JsonNode;
import dev.referent.base.Texts;
import dev.referent.export.StudySummary;
import dev.referent.stream.PublishedStudies;
import io.vertx.core.WorkerExecutor;
import io.vertx.core.buffer.Buffer;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.handler.HttpException;
import java.util.Map;

/** {@code /api/studies}: takes, lists and gives back the results of probe, finetune and substitute. */
record StudyRoutes(PublishedStudies studies, WorkerExecutor worker) {
    private static final String PATH = "/api/studies";

    void mount(Router router) {
        router.post(PATH)
                .handler(context -> CorpusRequests.answer(
                        context,
                        RequestBodies.bytes(context, PublishedStudies.MOST_BYTES)
                                .flatMap(body -> CorpusRequests.on(worker, () -> publish(body)))));
        router.get(PATH)
                .handler(context -> CorpusRequests.answer(
                        context, CorpusRequests.on(worker, () -> Map.of("studies", studies.list()))));
        router.get(PATH + "/:id").handler(context -> {
            String id = context.pathParam("id");
            CorpusRequests.answer(context, CorpusRequests.on(worker, () -> find(id)));
        });
    }

    private StudySummary publish(byte[] body) {
        JsonNode study = RequestBodies.parse(body).object();
        StudySummary summary;
        try {
            summary = StudySummary.of(study);
        } catch (IllegalArgumentException e) {
            throw new HttpException(
                    400, "The body is not a result of probe, finetune or substitute: " + e.getMessage(), e);
        }
        if (!studies.publish(summary, study)) {
            throw new HttpException(
                    413,
                    "Even compressed, the study is too large for a Kafka message. Publish fewer models at a time, or"
                            + " raise max.message.bytes of the topic of studies.");
        }
        return summary;
    }

    private Buffer find(String id) {
        return Buffer.buffer(studies.find(id)
                .orElseThrow(() -> new HttpException(404, "No study has the id " + Texts.quoted(id) + ".")));
    }
}
