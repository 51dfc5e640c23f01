package dev.referent.web;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.referent.corpus.BadRecordException;
import dev.referent.corpus.Mention;
import dev.referent.corpus.Sentence;
import dev.referent.corpus.SentenceParser;
import dev.referent.metrics.Vectors;
import dev.referent.model.Encoder;
import dev.referent.model.Run;
import dev.referent.report.Assignment;
import dev.referent.report.query.Catalogue;
import dev.referent.stream.aggregator.Aggregate;
import dev.referent.study.ScoredCorpus;
import io.vertx.core.Handler;
import io.vertx.core.WorkerExecutor;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.HttpException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * {@code POST /api/corpora/{name}/assignments}: the entities that a sentence's mentions are taken for. The sentence
 * goes straight to this process's model and never to Kafka, so nothing learns it.
 *
 * @param worker has one thread, since the model uses every core
 */
record AssignmentRoute(Queries queries, WorkerExecutor worker) implements Handler<RoutingContext> {

    record Assigned(int start, int end, @JsonUnwrapped Assignment assignment, String name, String runnerUpName) {}

    @Override
    public void handle(RoutingContext context) {
        Encoder encoder = queries.backend().encoder();
        if (encoder == null) {
            throw new HttpException(501, "This is served by a process that has the encoder and aggregator roles.");
        }
        Queries.answer(
                context,
                Bodies.bytes(context)
                        .flatMap(body -> queries.subject(context)
                                .flatMap(subject ->
                                        Queries.on(worker, () -> answer(encoder, subject.aggregate(), body)))));
    }

    private Map<String, List<Assigned>> answer(Encoder encoder, Aggregate aggregate, byte[] body) {
        ScoredCorpus scored = aggregate.scored();
        if (!scored.run().id().equals(encoder.run().id())) {
            throw new HttpException(
                    501,
                    "This process has loaded " + encoder.run().model() + " as run "
                            + encoder.run().id() + ", and cannot encode for another.");
        }
        try {
            Sentence sentence = SentenceParser.parse(body);
            float[] vectors =
                    encoder.encode(List.of(encoder.tokenize(sentence))).get(0);
            Vectors.requireFinite(vectors);
            return Map.of("mentions", assign(aggregate, scored, sentence.mentions(), vectors));
        } catch (BadRecordException e) {
            throw new HttpException(400, "The sentence is refused: " + e.reason(), e);
        }
    }

    private List<Assigned> assign(Aggregate aggregate, ScoredCorpus scored, List<Mention> mentions, float[] vectors) {
        Catalogue catalogue = queries.catalogues(scored).newest(scored).orElseThrow(Params::noScores);
        List<Assigned> assigned = new ArrayList<>();
        for (Mention mention : mentions) {
            Assignment assignment = aggregate
                    .assign(ofMention(scored.run(), vectors, assigned.size(), mentions.size()))
                    .orElseThrow(Params::noScores);
            assigned.add(new Assigned(
                    mention.start(),
                    mention.end(),
                    assignment,
                    catalogue.name(assignment.entity()),
                    catalogue.name(assignment.runnerUp())));
        }
        return assigned;
    }

    /** [layers][width], out of [layers][mentions][width]. */
    private static float[] ofMention(Run run, float[] vectors, int mention, int mentions) {
        int width = run.width();
        float[] own = new float[run.layers().size() * width];
        for (int l = 0; l < run.layers().size(); l++) {
            System.arraycopy(vectors, (l * mentions + mention) * width, own, l * width, width);
        }
        return own;
    }
}
