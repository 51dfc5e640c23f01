package dev.referent.stream.monitor;

import dev.referent.stream.ConsumerVerticle;
import dev.referent.stream.kafka.Cluster;
import dev.referent.stream.kafka.Topics;
import io.reactivex.rxjava3.core.Single;
import io.vertx.kafka.client.consumer.KafkaReadStream;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.common.TopicPartition;

/** Reads {@code referent.metrics} from its start into a {@link Monitor}. */
public final class MonitorVerticle extends ConsumerVerticle {
    private final Cluster cluster;
    private final Monitor monitor;

    public MonitorVerticle(Cluster cluster, Monitor monitor, Consumer<Throwable> onFailure) {
        super(onFailure);
        this.cluster = cluster;
        this.monitor = monitor;
    }

    @Override
    protected Single<Loop> open() {
        return blocking(() -> {
            KafkaReadStream<String, byte[]> consumer = KafkaReadStream.create(vertx, cluster.consumer(Map.of()));
            onStop(consumer::close);
            consumer.unwrap().assign(List.of(new TopicPartition(Topics.METRICS, 0)));
            return new Loop(
                    consumer,
                    records -> blocking(() -> {
                                records.forEach(monitor::accept);
                                return records.count();
                            })
                            .ignoreElement());
        });
    }
}
