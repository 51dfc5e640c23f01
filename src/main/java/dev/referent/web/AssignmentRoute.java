package dev.referent.web;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.referent.corpus.Mention;
import dev.referent.scoring.CorpusScorer;
import dev.referent.scoring.ScoredCorpus;
import dev.referent.scoring.layer.Catalogue;
import dev.referent.scoring.watch.Assignment;
import io.reactivex.rxjava3.core.Single;
import io.vertx.core.Handler;
import io.vertx.ext.web.RoutingContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * {@code POST /api/corpora/{name}/assignments}: the entities that a sentence's mentions are taken for. The sentence
 * goes straight to the model and never to Kafka, so nothing learns it.
 */
record AssignmentRoute(CorpusRequests requests, SentenceVectors sentenceVectors) implements Handler<RoutingContext> {

    record Assigned(int start, int end, @JsonUnwrapped Assignment assignment, String name, String runnerUpName) {}

    @Override
    public void handle(RoutingContext context) {
        CorpusRequests.answer(
                context,
                RequestBodies.bytes(context)
                        .flatMap(body -> requests.subject(context).flatMap(subject -> answer(subject, body))));
    }

    private Single<?> answer(CorpusRequests.Subject subject, byte[] body) {
        List<Mention> mentions = SentenceVectors.parse(body).mentions();
        return sentenceVectors
                .vectors(subject.report().run(), body)
                .flatMap(vectors ->
                        requests.work(() -> Map.of("mentions", assign(subject.scorer(), mentions, vectors))));
    }

    private List<Assigned> assign(CorpusScorer scorer, List<Mention> mentions, float[] vectors) {
        ScoredCorpus scored = scorer.scored();
        Catalogue catalogue = scored.newestCatalogue().orElseThrow(Params::noScores);
        List<Assignment> assignments = scorer.assign(vectors);
        if (assignments.size() < mentions.size()) {
            throw Params.noScores();
        }
        List<Assigned> assigned = new ArrayList<>();
        for (Mention mention : mentions) {
            Assignment assignment = assignments.get(assigned.size());
            assigned.add(new Assigned(
                    mention.start(),
                    mention.end(),
                    assignment,
                    catalogue.name(assignment.entity()),
                    catalogue.name(assignment.runnerUp())));
        }
        return assigned;
    }
}
