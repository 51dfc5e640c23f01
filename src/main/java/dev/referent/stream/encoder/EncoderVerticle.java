package dev.referent.stream.encoder;

import dev.referent.model.Encoder;
import dev.referent.stream.ConsumerVerticle;
import dev.referent.stream.Outbox;
import dev.referent.stream.Rx;
import dev.referent.stream.kafka.Cluster;
import dev.referent.stream.kafka.Topics;
import dev.referent.stream.words.PredictionBudget;
import io.reactivex.rxjava3.core.Completable;
import io.reactivex.rxjava3.core.Flowable;
import io.reactivex.rxjava3.core.Single;
import io.vertx.kafka.client.consumer.KafkaReadStream;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/**
 * A member of its run's consumer group. It commits only after its output is acknowledged, so every sentence is encoded
 * at least once.
 */
public final class EncoderVerticle extends ConsumerVerticle {
    /** With fewer sentences waiting than this, the encoder counts as keeping up. */
    private static final int BEHIND = 32;

    private final Cluster cluster;
    private final Encoder encoder;
    private final PredictionBudget budget;
    private Map<TopicPartition, OffsetAndMetadata> committed = Map.of();

    /** The caller closes the encoder, after the verticle has stopped. */
    public EncoderVerticle(Cluster cluster, Encoder encoder, PredictionBudget budget, Consumer<Throwable> onFailure) {
        super(onFailure);
        this.cluster = cluster;
        this.encoder = encoder;
        this.budget = budget;
    }

    @Override
    protected Single<Loop> open() {
        return blocking(this::connect)
                .flatMap(loop -> Rx.done(() -> loop.consumer().subscribe(Set.of(Topics.SENTENCES)))
                        .toSingleDefault(loop));
    }

    private Loop connect() {
        Outbox outbox = new Outbox(vertx, cluster);
        onStop(outbox::close);
        KafkaReadStream<String, byte[]> consumer = KafkaReadStream.create(
                vertx,
                cluster.consumer(Map.of(
                        "group.id",
                        Topics.ENCODER_GROUP + encoder.run().id(),
                        "max.poll.records",
                        Integer.toString(encoder.sentencesPerCall()))));
        onStop(consumer::close);
        // Queued behind a batch that is still running, so that the model is not closed under it.
        onStop(() -> onWorker(() -> true));
        return new Loop(consumer, records -> encode(records, consumer, outbox).andThen(commit(consumer)));
    }

    private Completable encode(
            ConsumerRecords<String, byte[]> records, KafkaReadStream<String, byte[]> consumer, Outbox outbox) {
        if (records.isEmpty()) {
            budget.idle();
            return Completable.complete();
        }
        Iterator<ConsumerRecord<String, byte[]>> remaining = records.iterator();
        return blocking(() -> encode(remaining, isBehind(consumer)))
                .flatMapCompletable(messages -> patiently(outbox.send(messages)))
                .repeatUntil(() -> !remaining.hasNext());
    }

    private List<ProducerRecord<String, byte[]>> encode(
            Iterator<ConsumerRecord<String, byte[]>> records, boolean behind) {
        budget.encodingBegins(behind);
        try {
            return Batch.encode(encoder, records, behind);
        } finally {
            budget.encodingEnds();
        }
    }

    /** Vert.x has no {@code currentLag}. Nothing else uses the consumer during a step, so this thread may. */
    private static boolean isBehind(KafkaReadStream<String, byte[]> consumer) {
        return consumer.unwrap().assignment().stream()
                        .mapToLong(partition ->
                                consumer.unwrap().currentLag(partition).orElse(0))
                        .sum()
                >= BEHIND;
    }

    /** Commits positions, since the last offset plus one would never pass a transaction's marker. */
    private Completable commit(KafkaReadStream<String, byte[]> consumer) {
        return Rx.single(consumer::assignment)
                .flatMapPublisher(Flowable::fromIterable)
                .concatMapSingle(partition -> Rx.single(() -> consumer.position(partition))
                        .map(position -> Map.entry(partition, new OffsetAndMetadata(position))))
                .toMap(Map.Entry::getKey, Map.Entry::getValue)
                .filter(positions -> !positions.equals(committed))
                .flatMapCompletable(positions ->
                        Rx.done(() -> consumer.commit(positions)).doOnComplete(() -> committed = positions))
                .onErrorComplete(ConsumerVerticle::isPassing); // the next step commits again
    }
}
