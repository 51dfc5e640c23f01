package dev.referent.web;

import dev.referent.corpus.UserException;
import dev.referent.stream.kafka.Ports;
import dev.referent.stream.monitor.View;
import io.reactivex.rxjava3.core.Flowable;
import io.reactivex.rxjava3.core.Scheduler;
import io.reactivex.rxjava3.core.Single;
import io.reactivex.rxjava3.disposables.Disposable;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import io.vertx.core.WorkerExecutor;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.StaticHandler;
import io.vertx.rxjava3.RxHelper;
import io.vertx.rxjava3.SingleHelper;
import java.net.BindException;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The HTTP server, on loopback. */
public final class WebVerticle extends VerticleBase {
    /** A view takes requests to the broker, while the reports are at hand. */
    private static final long VIEW_MILLIS = 400;

    private static final long REPORTS_MILLIS = 50;
    private static final int UPLOADS_AT_ONCE = 8;
    private static final int QUERIES_AT_ONCE = 4;
    private static final int COMPRESSED_FROM_BYTES = 2048;

    /** Left to itself, Linux would hold megabytes of old reports for a slow client before the feed saw it lag. */
    private static final int SEND_BUFFER_BYTES = 128 * 1024;

    private final Backend backend;
    private final Feed feed;
    private volatile int port;
    private Disposable feeding = Disposable.empty();

    /** Port 0 takes any free one. */
    public WebVerticle(Backend backend, int port) {
        this.backend = backend;
        this.port = port;
        feed = new Feed(backend.monitor()::unsettledReports);
    }

    /** Once deployed. */
    public String url() {
        return "http://" + Ports.LOOPBACK + ":" + port;
    }

    @Override
    public Future<?> start() {
        Scheduler eventLoop = RxHelper.scheduler(context);
        Single<View> view = backend.monitor().view().observeOn(eventLoop);
        HttpServerOptions options = new HttpServerOptions()
                .setHandle100ContinueAutomatically(true)
                .setHttp2ClearTextEnabled(false)
                .setCompressionSupported(true)
                .setCompressionLevel(1) // it runs on the event loop
                .setCompressionContentSizeThreshold(COMPRESSED_FROM_BYTES)
                .setSendBufferSize(SEND_BUFFER_BYTES)
                .setMaxInitialLineLength(16_384)
                .setPerFrameWebSocketCompressionSupported(false)
                .setPerMessageWebSocketCompressionSupported(false);
        return vertx.createHttpServer(options)
                .requestHandler(router(view))
                .listen(port, Ports.LOOPBACK)
                .recover(e -> Future.failedFuture(
                        e instanceof BindException ? new UserException(Ports.taken(port, "--port"), e) : e))
                .onSuccess(server -> {
                    port = server.actualPort();
                    feeding = view.repeatWhen(done -> done.concatMap(
                                    unused -> Flowable.timer(VIEW_MILLIS, TimeUnit.MILLISECONDS, eventLoop)))
                            .subscribe(feed::publish);
                    vertx.setPeriodic(REPORTS_MILLIS, unused -> feed.publishReports());
                });
    }

    @Override
    public Future<?> stop() {
        feeding.dispose();
        return Future.succeededFuture();
    }

    private Router router(Single<View> view) {
        Queries queries = new Queries(backend, view, workers("queries", QUERIES_AT_ONCE));
        Router router = Router.router(vertx);
        router.route().handler(new LocalOnly()).failureHandler(Answers::failure);
        router.post(Queries.CORPUS + "sentences")
                .handler(new SentenceRoute(backend, workers("uploads", UPLOADS_AT_ONCE)));
        new ReportRoutes(queries, new Studies(workers("studies", 1))).mount(router);
        new ExploreRoutes(queries).mount(router);
        router.post(Queries.CORPUS + "assignments").handler(new AssignmentRoute(queries, workers("assignments", 1)));
        router.post(Queries.CORPUS + "corrections").handler(new CorrectionRoute(queries, workers("corrections", 1)));
        new WatchRoutes(queries).mount(router);
        new StudyRoutes(backend.studies(), workers("published", 1)).mount(router);
        router.get("/ws").handler(this::upgrade);
        router.get("/health/live").handler(request -> Answers.json(request, 200, Map.of("status", "live")));
        router.get("/health/ready")
                .handler(request -> SingleHelper.toFuture(view).onSuccess(now -> ready(request, now)));
        router.get("/metrics")
                .handler(request -> SingleHelper.toFuture(view)
                        .onSuccess(now -> request.response()
                                .putHeader("Content-Type", Prometheus.CONTENT_TYPE)
                                .end(Prometheus.text(now))));
        router.get().handler(StaticHandler.create("dev/referent/ui/dashboard").setCachingEnabled(false));
        router.errorHandler(400, request -> Answers.error(request, 400, "The path or the query is malformed."));
        router.errorHandler(404, request -> Answers.error(request, 404, "There is no such route."));
        router.errorHandler(405, request -> Answers.error(request, 405, "There is no such route for this method."));
        return router;
    }

    private WorkerExecutor workers(String name, int threads) {
        return vertx.createSharedWorkerExecutor(name, threads, 1, TimeUnit.DAYS);
    }

    private void upgrade(RoutingContext request) {
        if (request.request().canUpgradeToWebSocket()) {
            request.request().toWebSocket().onSuccess(feed::join);
        } else {
            Answers.error(request, 400, "/ws is a WebSocket.");
        }
    }

    private static void ready(RoutingContext request, View now) {
        String problem = now.status().problem();
        if (problem == null) {
            Answers.json(request, 200, Map.of("status", "ready"));
        } else {
            Answers.error(request, 503, problem);
        }
    }
}
