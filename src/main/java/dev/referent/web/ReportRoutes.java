package dev.referent.web;

import dev.referent.report.Breakdown;
import dev.referent.study.ScoredLayer;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.HttpException;
import java.util.List;

/** {@code GET /api/corpora/{name}/report} and {@code /breakdown}. */
record ReportRoutes(Queries queries) {

    void mount(Router router) {
        router.get("/api/corpora/:name/report").handler(context -> Queries.answer(context, queries.report(context)));
        router.get("/api/corpora/:name/breakdown").handler(this::breakdown);
    }

    private void breakdown(RoutingContext context) {
        String layer = context.request().getParam("layer");
        Queries.answer(
                context,
                queries.ask(context, aggregate -> Breakdown.of(layer(aggregate.scored().layers(), layer))));
    }

    private static ScoredLayer layer(List<ScoredLayer> layers, String wanted) {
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
}
