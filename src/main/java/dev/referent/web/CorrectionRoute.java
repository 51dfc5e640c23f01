package dev.referent.web;

import dev.referent.base.Json;
import dev.referent.base.Texts;
import dev.referent.corpus.BadRecordException;
import dev.referent.corpus.Line;
import dev.referent.corpus.Sentence;
import dev.referent.scoring.ScoredCorpus;
import dev.referent.scoring.layer.Catalogue;
import dev.referent.scoring.review.Correction;
import dev.referent.scoring.review.SentCorrections;
import dev.referent.store.StoredSentence;
import dev.referent.stream.SentenceSender;
import io.vertx.core.Handler;
import io.vertx.core.WorkerExecutor;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.HttpException;
import java.util.Map;

/** {@code POST /api/corpora/{name}/corrections}: sends a record to Kafka again, with one label changed. */
final class CorrectionRoute implements Handler<RoutingContext> {
    private final CorpusRequests requests;
    private final WorkerExecutor worker;
    private final PerStore<SentCorrections> sent = new PerStore<>(unused -> new SentCorrections());

    /** The worker has one thread, so that corrections of one record build on each other. */
    CorrectionRoute(CorpusRequests requests, WorkerExecutor worker) {
        this.requests = requests;
        this.worker = worker;
    }

    @Override
    public void handle(RoutingContext context) {
        CorpusRequests.answer(
                context,
                RequestBodies.json(context)
                        .map(body -> new Correction(
                                body.id("id"),
                                body.integer("start"),
                                body.integer("end"),
                                body.id("entity").strip()))
                        .flatMap(correction -> requests.subject(context)
                                .flatMap(subject -> CorpusRequests.on(
                                        worker, () -> send(subject.scorer().scored(), correction)))));
    }

    private Map<String, Long> send(ScoredCorpus scored, Correction correction) {
        StoredSentence stored = scored.store()
                .find(correction.id())
                .orElseThrow(() -> new HttpException(
                        404, "The corpus has no record with the id \"" + Texts.shorten(correction.id(), 200) + "\"."));
        Catalogue.Entry target = scored.newestCatalogue()
                .flatMap(catalogue -> catalogue.find(correction.entity()))
                .orElse(null);
        SentCorrections earlier = sent.of(scored.store());
        Sentence corrected;
        try {
            corrected = correction.apply(earlier.latest(stored), target);
        } catch (BadRecordException e) {
            throw new HttpException(400, "The correction is refused: " + e.reason(), e);
        }
        byte[] bytes = Json.bytes(corrected);
        SentenceSender.Delivery delivery = requests.dependencies()
                .sender()
                .begin(new SentenceSender.Source("correction", scored.corpus(), false), SentenceSender.Check.NONE);
        delivery.send(new Line(stored.line(), bytes, bytes.length)); // its line keeps its place in a download
        long accepted = delivery.finish().accepted();
        earlier.add(stored, corrected);
        return Map.of("accepted", accepted);
    }
}
