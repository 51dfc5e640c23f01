package dev.referent.stream;

import dev.referent.stream.kafka.Cluster;
import io.reactivex.rxjava3.core.Completable;
import io.reactivex.rxjava3.core.Flowable;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.kafka.client.producer.KafkaWriteStream;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;

/** A verticle's producer. */
public final class VerticleProducer {
    private static final int IN_FLIGHT = 16;
    private static final int SMALL_IN_FLIGHT = 2048;
    private static final long CLOSE_MILLIS = 2000;

    private final KafkaWriteStream<String, byte[]> producer;

    /** Blocks briefly. */
    public VerticleProducer(Vertx vertx, Cluster cluster) {
        producer = KafkaWriteStream.create(vertx, cluster.producer());
    }

    /** Completes once Kafka has acknowledged every message. Subscribing again sends them all again. */
    public Completable send(List<ProducerRecord<String, byte[]>> messages) {
        return send(messages, IN_FLIGHT);
    }

    /** The same for many small messages, which the producer can then put in few batches. */
    public Completable sendSmall(List<ProducerRecord<String, byte[]>> messages) {
        return send(messages, SMALL_IN_FLIGHT);
    }

    private Completable send(List<ProducerRecord<String, byte[]>> messages, int inFlight) {
        return Flowable.fromIterable(messages)
                .flatMapCompletable(message -> Rx.done(() -> producer.send(message)), false, inFlight);
    }

    public Future<?> close() {
        return producer.close(CLOSE_MILLIS);
    }
}
