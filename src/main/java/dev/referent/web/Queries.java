package dev.referent.web;

import dev.referent.model.Run;
import dev.referent.report.Report;
import dev.referent.report.query.Catalogues;
import dev.referent.store.CorpusStore;
import dev.referent.stream.Rx;
import dev.referent.stream.aggregator.Aggregate;
import dev.referent.stream.aggregator.Aggregates;
import dev.referent.stream.monitor.View;
import dev.referent.study.ScoredCorpus;
import dev.referent.tensor.Torch;
import io.reactivex.rxjava3.core.Single;
import io.vertx.core.WorkerExecutor;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.HttpException;
import io.vertx.rxjava3.SingleHelper;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Finds what a request under {@code /api/corpora/{name}} is about. {@code ?model=} or {@code ?run=} picks the run. */
final class Queries {
    static final String CORPUS = "/api/corpora/:name/";

    private final Backend backend;
    private final Single<View> view;
    private final WorkerExecutor workers;
    private final Map<CorpusStore, Catalogues> catalogues = new ConcurrentHashMap<>();

    /** What a request is about. */
    record Subject(Report report, Aggregate aggregate) {}

    /** The workers are not Vert.x's own, on which the pipeline's producers depend. */
    Queries(Backend backend, Single<View> view, WorkerExecutor workers) {
        this.backend = backend;
        this.view = view;
        this.workers = workers;
    }

    Backend backend() {
        return backend;
    }

    Single<Report> report(RoutingContext context) {
        return view.map(now -> choose(context, now));
    }

    Single<Subject> subject(RoutingContext context) {
        Aggregates aggregates = backend.aggregates();
        if (aggregates == null) {
            return Single.error(new HttpException(501, "This is served by the process that has the aggregator role."));
        }
        return report(context)
                .map(report -> new Subject(
                        report, aggregates.find(report.corpus(), report.run()).orElseThrow(Params::noScores)));
    }

    /** Runs the query on a worker thread. */
    <T> Single<T> ask(RoutingContext context, Function<Aggregate, T> query) {
        return subject(context).flatMap(subject -> work(() -> query.apply(subject.aggregate())));
    }

    <T> Single<T> work(Callable<T> task) {
        return on(workers, () -> {
            Torch.useOneCore();
            return task.call();
        });
    }

    static <T> Single<T> on(WorkerExecutor executor, Callable<T> task) {
        return Rx.single(() -> executor.executeBlocking(task, false));
    }

    /** Any thread may call it. */
    Catalogues catalogues(ScoredCorpus scored) {
        return catalogues.computeIfAbsent(scored.store(), Catalogues::new);
    }

    static void answer(RoutingContext context, Single<?> body) {
        SingleHelper.toFuture(body)
                .onSuccess(value -> Answers.json(context, 200, value))
                .onFailure(context::fail);
    }

    private Report choose(RoutingContext context, View now) {
        String corpus = context.pathParam("name");
        String model = Params.of(context).text("model");
        String runId = Params.of(context).text("run");
        Predicate<Run> asked =
                run -> (model == null || model.equals(run.model())) && (runId == null || runId.equals(run.id()));
        List<Report> reports = now.reports().stream()
                .filter(report -> report.corpus().equals(corpus) && asked.test(report.run()))
                .toList();
        Run own = backend.run();
        if (own != null && asked.test(own)) {
            // This process's run comes first: the others may be left from earlier settings.
            for (Report report : reports) {
                if (report.run().id().equals(own.id())) {
                    return report;
                }
            }
            if (!now.drained(own.id())) {
                return Report.pending(corpus, own, backend.settings());
            }
        }
        if (reports.size() == 1) {
            return reports.get(0);
        }
        if (reports.isEmpty()) {
            throw new HttpException(
                    404,
                    "There is no report of the corpus \"" + corpus + "\""
                            + (model == null && runId == null ? "." : " for that model or run."));
        }
        throw new HttpException(
                400,
                "Several runs have this corpus. Pass ?model= or ?run=: "
                        + reports.stream()
                                .map(report ->
                                        report.model() + " (run " + report.run().id() + ")")
                                .collect(Collectors.joining(", ")));
    }
}
