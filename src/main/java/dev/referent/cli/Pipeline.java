package dev.referent.cli;

import dev.referent.corpus.Progress;
import dev.referent.metrics.ScoreSettings;
import dev.referent.model.Encoder;
import dev.referent.store.DataFolder;
import dev.referent.stream.PublishedStudies;
import dev.referent.stream.SentenceSender;
import dev.referent.stream.aggregator.Aggregates;
import dev.referent.stream.aggregator.AggregatorVerticle;
import dev.referent.stream.aggregator.RefreshBudget;
import dev.referent.stream.encoder.EncoderVerticle;
import dev.referent.stream.kafka.Cluster;
import dev.referent.stream.kafka.EmbeddedBroker;
import dev.referent.stream.kafka.Topics;
import dev.referent.stream.monitor.Monitor;
import dev.referent.stream.monitor.MonitorVerticle;
import dev.referent.stream.words.PredictionBudget;
import dev.referent.stream.words.PredictorVerticle;
import dev.referent.stream.words.WordsVerticle;
import dev.referent.study.words.Words;
import dev.referent.web.Backend;
import dev.referent.web.WebVerticle;
import io.vertx.core.Deployable;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Starts the parts of the one pipeline on a cluster. Each call blocks until its part runs; the lifetime stops them. */
final class Pipeline {
    private final Lifetime lifetime;
    private final Progress progress;
    private final Cluster cluster;
    private final Vertx vertx;
    private ScoreSettings scores = ScoreSettings.DEFAULT;

    Pipeline(Lifetime lifetime, String bootstrapServers, Progress progress) {
        this.lifetime = lifetime;
        this.progress = progress;
        cluster = lifetime.own(new Cluster(bootstrapServers));
        // Loading classes beside a busy model can hold an event loop for longer than the default warning allows.
        vertx = Vertx.vertx(
                new VertxOptions().setMaxEventLoopExecuteTime(30).setMaxEventLoopExecuteTimeUnit(TimeUnit.SECONDS));
        lifetime.own(() -> vertx.close().await());
        Topics.ensure(cluster, progress);
    }

    /** Port 0 takes any free one. */
    static Pipeline embedded(Lifetime lifetime, DataFolder data, int kafkaPort, Progress progress) {
        return new Pipeline(
                lifetime,
                lifetime.own(EmbeddedBroker.start(data.kafka(), kafkaPort)).address(),
                progress);
    }

    Cluster cluster() {
        return cluster;
    }

    String bootstrapServers() {
        return cluster.servers();
    }

    SentenceSender sender() {
        return lifetime.own(new SentenceSender(cluster));
    }

    PublishedStudies studies() {
        return lifetime.own(new PublishedStudies(cluster));
    }

    /** Start it before an encoder, since it may have to rewind the encoders. */
    Aggregates startAggregator(DataFolder data, ScoreSettings settings, RefreshBudget budget, Words words) {
        scores = settings;
        Path decisions = budget.isLive() ? data.root().resolve("decisions") : null;
        Aggregates aggregates = lifetime.own(new Aggregates(data.aggregator(), settings, decisions, words));
        deploy(new AggregatorVerticle(cluster, aggregates, budget, progress, lifetime::fail));
        if (words.isOn()) {
            deploy(new WordsVerticle(cluster, words, aggregates::tallies, lifetime::fail));
        }
        return aggregates;
    }

    /** Takes over the encoder. Running the result stops its verticles early, and frees the model. */
    Runnable startEncoder(Encoder encoder, boolean predicts) {
        lifetime.own(encoder);
        scores.requireAssignLayerAmong(encoder.run().layers());
        PredictionBudget budget = new PredictionBudget();
        List<Runnable> undeploy = new ArrayList<>();
        undeploy.add(deploy(new EncoderVerticle(cluster, encoder, budget, lifetime::fail)));
        if (predicts && encoder.run().whyNoWords().isEmpty()) {
            undeploy.add(deploy(new PredictorVerticle(cluster, encoder, budget, lifetime::fail)));
        }
        return () -> {
            undeploy.forEach(Runnable::run);
            encoder.close();
        };
    }

    Monitor startMonitor() {
        Monitor monitor = new Monitor(cluster);
        deploy(new MonitorVerticle(cluster, monitor, lifetime::fail));
        return monitor;
    }

    /** Returns the dashboard's address. */
    String startWeb(Backend backend, int port) {
        WebVerticle web = new WebVerticle(backend, port);
        deploy(web);
        return web.url();
    }

    /** Running the result stops the verticle before the lifetime would. */
    Runnable deploy(Deployable verticle) {
        String id = lifetime.await(vertx.deployVerticle(verticle).toCompletionStage());
        Runnable undeploy = () -> {
            if (vertx.deploymentIDs().contains(id)) {
                vertx.undeploy(id).await();
            }
        };
        lifetime.own(undeploy::run);
        return undeploy;
    }
}
