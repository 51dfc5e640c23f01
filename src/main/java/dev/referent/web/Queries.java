package dev.referent.web;

import dev.referent.model.Run;
import dev.referent.report.Report;
import dev.referent.stream.Rx;
import dev.referent.stream.aggregator.Aggregate;
import dev.referent.stream.aggregator.Aggregates;
import dev.referent.stream.monitor.View;
import io.reactivex.rxjava3.core.Single;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.HttpException;
import io.vertx.rxjava3.SingleHelper;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Finds what a request under {@code /api/corpora/{name}} is about. {@code ?model=} or {@code ?run=} picks the run. */
record Queries(Backend backend, Single<View> view) {

    Single<Report> report(RoutingContext context) {
        return view.map(now -> choose(context, now));
    }

    /** Runs the query on a worker thread. */
    <T> Single<T> ask(RoutingContext context, Function<Aggregate, T> query) {
        Aggregates aggregates = backend.aggregates();
        if (aggregates == null) {
            return Single.error(new HttpException(501, "This is served by the process that has the aggregator role."));
        }
        return report(context)
                .map(report -> aggregates
                        .find(report.corpus(), report.run())
                        .orElseThrow(() -> new HttpException(404, "There are no scores yet.")))
                .flatMap(aggregate ->
                        Rx.single(() -> context.vertx().executeBlocking(() -> query.apply(aggregate), false)));
    }

    static void answer(RoutingContext context, Single<?> body) {
        SingleHelper.toFuture(body)
                .onSuccess(value -> Answers.json(context, 200, value))
                .onFailure(context::fail);
    }

    private Report choose(RoutingContext context, View now) {
        String corpus = context.pathParam("name");
        String model = context.request().getParam("model");
        String runId = context.request().getParam("run");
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
