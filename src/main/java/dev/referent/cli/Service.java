package dev.referent.cli;

import dev.referent.corpus.Progress;
import dev.referent.corpus.UserException;
import dev.referent.metrics.ScoreSettings;
import dev.referent.model.Encoder;
import dev.referent.model.EncoderSettings;
import dev.referent.store.DataFolder;
import dev.referent.stream.aggregator.Aggregates;
import dev.referent.stream.aggregator.RefreshBudget;
import dev.referent.stream.kafka.Ports;
import dev.referent.stream.monitor.Monitor;
import dev.referent.study.words.Words;
import dev.referent.web.Backend;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The running pipeline of {@code serve} and {@code demo}.
 *
 * @param url the dashboard's address, where this process has the web role
 */
record Service(Pipeline pipeline, @Nullable String url) {

    enum Role {
        ENCODER,
        AGGREGATOR,
        WEB;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** @param bootstrapServers null for an embedded broker on {@code kafkaPort} */
    record Plan(
            Set<Role> roles,
            @Nullable String bootstrapServers,
            int kafkaPort,
            int port,
            String model,
            EncoderSettings encoder,
            ScoreSettings scores,
            Words words) {}

    /** Blocks until every role runs. The folder is opened only if a part keeps state. */
    static Service start(Lifetime lifetime, Plan plan, Supplier<DataFolder> folder, Progress progress) {
        boolean web = plan.roles().contains(Role.WEB);
        boolean aggregator = plan.roles().contains(Role.AGGREGATOR);
        if (web && !Ports.isFree(plan.port())) { // known at once, and not after a download
            throw new UserException(Ports.taken(plan.port(), "--port"));
        }
        String servers = plan.bootstrapServers();
        DataFolder data = aggregator || servers == null ? lifetime.own(folder.get()) : null;
        CompletableFuture<Encoder> loading = !plan.roles().contains(Role.ENCODER)
                ? null
                : Model.inBackground(
                        () -> Model.find(plan.model(), plan.encoder(), progress).load(progress));

        Pipeline pipeline = servers != null
                ? new Pipeline(lifetime, servers, progress)
                : Pipeline.embedded(lifetime, Objects.requireNonNull(data), plan.kafkaPort(), progress);
        Aggregates aggregates = aggregator
                ? pipeline.startAggregator(
                        Objects.requireNonNull(data), plan.scores(), RefreshBudget.live(), plan.words())
                : null;
        Monitor monitor = web ? pipeline.startMonitor() : null;
        Encoder encoder = loading == null ? null : lifetime.await(loading);
        if (encoder != null) {
            pipeline.startEncoder(encoder, true); // an aggregator elsewhere may ask, whatever this process's flags
            if (plan.words().isOn()) {
                encoder.decoder().problem().ifPresent(reason -> progress.note("There is no consistency: " + reason));
            }
        }
        if (monitor == null) {
            return new Service(pipeline, null);
        }
        if (encoder != null) {
            monitor.watch(encoder.run());
        }
        Backend backend =
                new Backend(monitor, pipeline.sender(), pipeline.studies(), plan.scores(), encoder, aggregates);
        return new Service(pipeline, pipeline.startWeb(backend, plan.port()));
    }
}
