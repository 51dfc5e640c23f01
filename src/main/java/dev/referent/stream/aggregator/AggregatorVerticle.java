package dev.referent.stream.aggregator;

import dev.referent.corpus.Progress;
import dev.referent.corpus.UserException;
import dev.referent.stream.Block;
import dev.referent.stream.BlockCodec;
import dev.referent.stream.ConsumerVerticle;
import dev.referent.stream.Outbox;
import dev.referent.stream.Rx;
import dev.referent.stream.kafka.Cluster;
import dev.referent.stream.kafka.Topics;
import dev.referent.tensor.Torch;
import io.reactivex.rxjava3.core.Completable;
import io.reactivex.rxjava3.core.Single;
import io.vertx.core.Future;
import io.vertx.core.WorkerExecutor;
import io.vertx.kafka.client.consumer.KafkaReadStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/**
 * Feeds the embeddings to the aggregates, refreshes their exact scores on other threads, and publishes both. Its
 * offsets live in its checkpoint, beside the state that they belong to, and not in a consumer group.
 */
public final class AggregatorVerticle extends ConsumerVerticle {
    private static final long LIVE_PUBLISH_MILLIS = 100;
    private static final long BATCH_PUBLISH_MILLIS = 250;
    private static final long CHECKPOINT_MILLIS = 5000;
    private static final long IDLE_MILLIS = 200;

    /** Much of a refresh is serial, so layers side by side are quicker than one layer on every core. */
    private static final int REFRESHERS = Math.min(4, Runtime.getRuntime().availableProcessors());

    private final Cluster cluster;
    private final Aggregates aggregates;
    private final RefreshBudget budget;
    private final Progress progress;
    private final AtomicInteger turn = new AtomicInteger();
    private volatile long nextPublication = millis();
    private long checkpointed;

    /**
     * After a failure in the middle of a block, the state no longer matches the offsets, and must not be saved. Nor may
     * it be while Kafka lacks the block's assignments, which only reading the block again would bring back.
     */
    private boolean consistent = true;

    /** The caller closes the aggregates, after the verticle has stopped. */
    public AggregatorVerticle(
            Cluster cluster,
            Aggregates aggregates,
            RefreshBudget budget,
            Progress progress,
            Consumer<Throwable> onFailure) {
        super(onFailure);
        this.cluster = cluster;
        this.aggregates = aggregates;
        this.budget = budget;
        this.progress = progress;
    }

    @Override
    protected Single<Loop> open() {
        return blocking(this::connect).doOnSuccess(unused -> {
            for (int i = 0; i < REFRESHERS; i++) {
                startRefreshing();
            }
        });
    }

    private Loop connect() throws InterruptedException {
        Torch.useOneCore();
        Map<TopicPartition, Long> positions = Resumption.resume(cluster, aggregates, progress);
        Outbox outbox = new Outbox(vertx, cluster);
        onStop(outbox::close);
        KafkaReadStream<String, byte[]> consumer = KafkaReadStream.create(
                vertx, cluster.consumer(Map.of("auto.offset.reset", "none", "max.poll.records", "16")));
        onStop(consumer::close);
        onStop(() -> onWorker(this::checkpoint));
        consumer.unwrap().assign(positions.keySet());
        positions.forEach(consumer.unwrap()::seek);
        // The checkpoint may lie before what was last published. Say so before any report from it goes out.
        Completable rewound =
                patiently(outbox.send(aggregates.changedPositions())).cache();
        return new Loop(
                consumer,
                records -> rewound.andThen(blocking(() -> apply(records)))
                        .flatMapCompletable(due -> publish(outbox, due))
                        .andThen(blocking(this::finishStep).ignoreElement()));
    }

    /** A poll ends in time for the next publication, so no change waits longer than the interval between two. */
    @Override
    protected Duration patience() {
        return Duration.ofMillis(Math.max(1, nextPublication - millis()));
    }

    @Override
    protected Throwable explain(Throwable failure) {
        return failure instanceof OffsetOutOfRangeException
                ? new UserException(
                        "Some embeddings left Kafka before they were stored. Start referent again, and it will encode"
                                + " their sentences anew.",
                        failure)
                : failure;
    }

    /** Returns whether it is time to publish. */
    private boolean apply(ConsumerRecords<String, byte[]> records) {
        consistent = false;
        for (ConsumerRecord<String, byte[]> record : records) {
            apply(record);
        }
        records.nextOffsets().forEach((partition, next) -> aggregates.moveTo(partition.partition(), next.offset()));
        long now = millis();
        boolean due = now >= nextPublication;
        if (due) {
            nextPublication = now + (budget.isLive() ? LIVE_PUBLISH_MILLIS : BATCH_PUBLISH_MILLIS);
        }
        return due;
    }

    private boolean finishStep() {
        consistent = true;
        long now = millis();
        boolean due = Math.abs(now - checkpointed) >= CHECKPOINT_MILLIS;
        checkpointed = due ? now : checkpointed;
        return due && checkpoint();
    }

    private static long millis() {
        return System.nanoTime() / 1_000_000;
    }

    private void apply(ConsumerRecord<String, byte[]> record) {
        Block block;
        try {
            block = BlockCodec.decode(record.value() == null ? new byte[0] : record.value());
        } catch (IllegalArgumentException e) {
            progress.note("Skipped " + Topics.EMBEDDINGS + " partition " + record.partition() + " offset "
                    + record.offset() + ": " + e.getMessage() + ". Sentences belong on " + Topics.SENTENCES + ".");
            return;
        }
        budget.blockArrived(block.run().id(), block.behind());
        aggregates.accept(block, record.partition(), record.offset());
    }

    private boolean checkpoint() {
        if (consistent) {
            aggregates.checkpoint();
        }
        return consistent;
    }

    /** A position promises that the reports and assignments before it cover it, so they are acknowledged first. */
    private Completable publish(Outbox outbox, boolean due) {
        Completable notices =
                blocking(aggregates::notices).flatMapCompletable(list -> patiently(outbox.sendSmall(list)));
        return !due
                ? notices
                : send(outbox, blocking(aggregates::changedReports))
                        .andThen(notices)
                        .andThen(send(outbox, blocking(aggregates::changedPositions)));
    }

    private Completable send(Outbox outbox, Single<List<ProducerRecord<String, byte[]>>> messages) {
        return messages.flatMapCompletable(list -> patiently(outbox.send(list)));
    }

    private void startRefreshing() {
        WorkerExecutor refresher = newWorker();
        Future<?> refreshing = repeat(Rx.single(() -> refresher.executeBlocking(this::refreshOneLayer))
                .flatMapCompletable(worked -> worked
                        ? Completable.complete()
                        : Completable.timer(IDLE_MILLIS, TimeUnit.MILLISECONDS, eventLoop())));
        onStop(refreshing::otherwiseEmpty);
    }

    /** The aggregates take turns, so that a busy corpus does not starve the others. */
    private boolean refreshOneLayer() {
        if (!budget.allows()) {
            return false;
        }
        Torch.useOneCore();
        List<Aggregate> all = new ArrayList<>(aggregates.all());
        Collections.rotate(all, turn.getAndIncrement());
        long start = System.nanoTime();
        boolean worked = all.stream().anyMatch(Aggregate::refreshOneLayer);
        budget.spend((System.nanoTime() - start) / 1e9);
        return worked;
    }
}
