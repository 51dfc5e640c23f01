package dev.referent.stream.input;

import dev.referent.stream.ConsumerVerticle;
import dev.referent.stream.ProcessContext;
import io.reactivex.rxjava3.core.Completable;
import io.vertx.kafka.client.consumer.KafkaReadStream;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.ConsumerRecords;

/** Reads a user's topic from its start, in a consumer group of its own. Several processes share its partitions. */
public final class InputVerticle extends ConsumerVerticle {
    private final ProcessContext host;
    private final InputTopic topic;
    private final Forwarder forwarder;

    public InputVerticle(ProcessContext host, InputTopic topic) {
        super(host.cluster(), host.onFailure());
        this.host = host;
        this.topic = topic;
        forwarder = new Forwarder(cluster, topic, host.progress());
    }

    @Override
    protected Loop open() {
        KafkaReadStream<String, byte[]> consumer = newConsumer(member(topic.group(), topic.name(), host.member()));
        consumer.unwrap().subscribe(Set.of(topic.name()));
        onStop(() -> onWorker(() -> {
            forwarder.close();
            return true;
        }));
        return new Loop(consumer, null, records -> forward(records, consumer));
    }

    private Completable forward(ConsumerRecords<String, byte[]> records, KafkaReadStream<String, byte[]> consumer) {
        if (host.brokerDisk().isFull()) {
            consumer.unwrap().pause(consumer.unwrap().assignment());
        } else {
            consumer.unwrap().resume(consumer.unwrap().paused());
        }
        if (records.isEmpty()) {
            return Completable.complete();
        }
        return blocking(() -> forwarder.forward(records, consumer.unwrap()))
                .flatMapCompletable(
                        sent -> sent ? Completable.complete() : Completable.timer(1, TimeUnit.SECONDS, eventLoop()));
    }
}
