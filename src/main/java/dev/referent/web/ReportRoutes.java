package dev.referent.web;

import dev.referent.model.Run;
import dev.referent.report.Breakdown;
import dev.referent.report.Report;
import dev.referent.stream.Rx;
import dev.referent.stream.aggregator.Aggregates;
import dev.referent.stream.monitor.View;
import dev.referent.study.ScoredLayer;
import io.reactivex.rxjava3.core.Single;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.HttpException;
import io.vertx.rxjava3.SingleHelper;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** {@code GET /api/corpora/{name}/report} and {@code /breakdown}. {@code ?model=} or {@code ?run=} picks the run. */
record ReportRoutes(Backend backend, Single<View> view) {

    void report(RoutingContext context) {
        answer(context, view.map(now -> choose(context, now)));
    }

    void breakdown(RoutingContext context) {
        Aggregates aggregates = backend.aggregates();
        if (aggregates == null) {
            throw new HttpException(501, "The breakdown is served by the process that has the aggregator role.");
        }
        String layer = context.request().getParam("layer");
        answer(
                context,
                view.map(now -> choose(context, now))
                        .flatMap(report -> Rx.single(() -> context.vertx()
                                .executeBlocking(() -> Breakdown.of(layer(aggregates, report, layer)), false))));
    }

    private static ScoredLayer layer(Aggregates aggregates, Report report, String wanted) {
        List<ScoredLayer> layers = aggregates
                .find(report.corpus(), report.run())
                .map(aggregate -> aggregate.scored().layers())
                .orElse(List.of());
        return layers.stream()
                .filter(scored -> Integer.toString(scored.layer()).equals(wanted))
                .findFirst()
                .orElseThrow(() -> layers.isEmpty()
                        ? new HttpException(404, "There are no scores yet.")
                        : new HttpException(
                                400,
                                "Pass ?layer= with one of "
                                        + layers.stream()
                                                .map(ScoredLayer::layer)
                                                .toList() + "."));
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

    private static void answer(RoutingContext context, Single<?> body) {
        SingleHelper.toFuture(body)
                .onSuccess(value -> Answers.json(context, 200, value))
                .onFailure(context::fail);
    }
}
