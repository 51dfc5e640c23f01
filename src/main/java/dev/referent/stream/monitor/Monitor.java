package dev.referent.stream.monitor;

import dev.referent.corpus.Json;
import dev.referent.model.Run;
import dev.referent.report.Report;
import dev.referent.stream.Headers;
import dev.referent.stream.MetricsMessages;
import dev.referent.stream.kafka.Cluster;
import dev.referent.stream.kafka.Offsets;
import dev.referent.stream.kafka.Topics;
import io.reactivex.rxjava3.core.Flowable;
import io.reactivex.rxjava3.core.Single;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** The latest reports, and whether they have settled. Thread-safe; a {@link MonitorVerticle} feeds it. */
public final class Monitor {
    private static final long TIMEOUT_SECONDS = 5;

    /** @param partition of the embeddings */
    private record Published(Report report, int partition) {}

    private final Cluster cluster;
    private final Map<String, Published> reports = new TreeMap<>();
    private final Map<Integer, Long> positions = new HashMap<>();
    private final Set<String> runs = new TreeSet<>();
    private final Map<String, Throughput> throughputs = new HashMap<>();

    public Monitor(Cluster cluster) {
        this.cluster = cluster;
    }

    /** Follows a run's lag even before its first report. */
    public synchronized void watch(Run run) {
        runs.add(run.id());
    }

    /**
     * Asks Kafka, stage by stage from the input on: in any other order, a record could slip between two answers. Never
     * fails; while Kafka is away, the view names the problem and nothing is settled. Emits on a thread of Kafka's.
     */
    public Single<View> view() {
        return Single.defer(() -> Single.fromCompletionStage(Offsets.ends(cluster, Topics.SENTENCES)))
                .flatMap(input -> Flowable.fromIterable(runIds())
                        .concatMapSingle(run -> Single.fromCompletionStage(Offsets.encoded(cluster, run))
                                .map(encoded -> status(run, encoded, input)))
                        .toList())
                .flatMap(statuses -> Single.fromCompletionStage(Offsets.ends(cluster, Topics.EMBEDDINGS))
                        .map(embeddings -> view(statuses, embeddings)))
                .timeout(TIMEOUT_SECONDS, TimeUnit.SECONDS)
                .onErrorReturn(unused -> outage());
    }

    /** The latest reports, without asking Kafka whether they have settled. */
    public synchronized List<Report> unsettledReports() {
        return reports.values().stream()
                .map(published -> published.report().withSettled(false))
                .toList();
    }

    /** Keys of other kinds are ignored, so that a later release may add some. */
    synchronized void accept(ConsumerRecord<String, byte[]> message) {
        String key = String.valueOf(message.key());
        Long partition = Headers.number(message, Headers.PARTITION);
        if (message.value() == null) {
            reports.remove(key);
        } else if (key.startsWith(MetricsMessages.REPORT) && partition != null) {
            Report report = Json.read(message.value(), Report.class);
            reports.put(key, new Published(report, partition.intValue()));
            watch(report.run());
        } else if (key.startsWith(MetricsMessages.POSITION)) {
            MetricsMessages.Position position = Json.read(message.value(), MetricsMessages.Position.class);
            positions.put(position.partition(), position.offset());
        }
    }

    private synchronized List<String> runIds() {
        return List.copyOf(runs);
    }

    private synchronized View.RunStatus status(String run, Map<Integer, Long> encoded, Map<Integer, Long> input) {
        long count = encoded.values().stream().mapToLong(offset -> offset).sum();
        double rate = throughputs
                .computeIfAbsent(run, unused -> new Throughput())
                .perSecond(System.currentTimeMillis(), count);
        return new View.RunStatus(run, Offsets.lag(encoded, input), rate);
    }

    private synchronized View view(List<View.RunStatus> statuses, Map<Integer, Long> embeddings) {
        List<String> caughtUp = statuses.stream()
                .filter(run -> run.lag() == 0)
                .map(View.RunStatus::run)
                .toList();
        List<Report> current = reports.values().stream()
                .map(published -> published
                        .report()
                        .withSettled(published.report().settled()
                                && caughtUp.contains(published.report().run().id())
                                && positions.getOrDefault(published.partition(), 0L)
                                        >= embeddings.getOrDefault(published.partition(), 0L)))
                .toList();
        boolean aggregated = Offsets.lag(positions, embeddings) == 0;
        return new View(current, new View.Status(System.currentTimeMillis(), null, statuses), aggregated);
    }

    private View outage() {
        String problem = "Kafka at " + cluster.servers() + " does not answer. Work resumes when it does.";
        return new View(unsettledReports(), new View.Status(System.currentTimeMillis(), problem, List.of()), false);
    }
}
