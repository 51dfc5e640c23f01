package dev.referent.stream.input;

import dev.referent.corpus.Progress;
import dev.referent.stream.ConsumerVerticle;
import dev.referent.stream.Rx;
import dev.referent.stream.kafka.Cluster;
import io.reactivex.rxjava3.core.Completable;
import io.reactivex.rxjava3.core.Single;
import io.vertx.kafka.client.consumer.KafkaReadStream;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;

/** Reads a user's topic from its start, in a consumer group of its own. Several processes share its partitions. */
public final class InputVerticle extends ConsumerVerticle {
    private final Cluster cluster;
    private final InputTopic topic;
    private final Forwarder forwarder;

    public InputVerticle(Cluster cluster, InputTopic topic, Progress progress, Consumer<Throwable> onFailure) {
        super(onFailure);
        this.cluster = cluster;
        this.topic = topic;
        forwarder = new Forwarder(cluster, topic, progress);
    }

    @Override
    protected Single<Loop> open() {
        return blocking(this::connect)
                .flatMap(loop -> Rx.done(() -> loop.consumer().subscribe(Set.of(topic.name())))
                        .toSingleDefault(loop));
    }

    private Loop connect() {
        KafkaReadStream<String, byte[]> consumer =
                KafkaReadStream.create(vertx, cluster.consumer(Map.of("group.id", topic.group())));
        onStop(consumer::close);
        onStop(() -> onWorker(() -> {
            forwarder.close();
            return true;
        }));
        return new Loop(consumer, records -> forward(records, consumer));
    }

    /** Vert.x has no transactions with offsets. Nothing else uses the consumer during a step, so the worker may. */
    private Completable forward(ConsumerRecords<String, byte[]> records, KafkaReadStream<String, byte[]> consumer) {
        if (records.isEmpty()) {
            return Completable.complete();
        }
        return blocking(() -> forwarder.forward(records, consumer.unwrap()))
                .flatMapCompletable(
                        sent -> sent ? Completable.complete() : Completable.timer(1, TimeUnit.SECONDS, eventLoop()));
    }
}
