package dev.referent.app;

import dev.referent.base.Hashes;
import dev.referent.base.Json;
import dev.referent.base.Texts;
import dev.referent.base.UserException;
import dev.referent.corpus.read.ReadOptions;
import dev.referent.stream.input.InputTopic;
import dev.referent.stream.input.InputVerticle;
import dev.referent.stream.kafka.Cluster;
import dev.referent.stream.kafka.Topics;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.kafka.clients.admin.NewTopic;
import org.jspecify.annotations.Nullable;

/** Has a service read a topic of the user's. */
public final class InputTopics {
    private static final int GROUP_DIGITS = 12;

    private InputTopics() {}

    /**
     * Other options make another consumer group, so that a mended {@code map} reads the topic again from its start.
     *
     * @param options how to read the messages, by the names that {@link ReadOptions#parse} takes
     */
    public static InputTopic of(String topic, Topics own, @Nullable String corpus, Map<String, List<String>> options) {
        Map<String, Object> identity = new TreeMap<>();
        options.forEach((name, values) -> identity.put(name, new TreeSet<>(values)));
        identity.put("corpus", corpus == null ? "" : corpus);
        String group = own.inputGroup(topic + "." + Hashes.hex(Json.bytes(identity), GROUP_DIGITS));
        return new InputTopic(topic, group, corpus, ReadOptions.parse(options));
    }

    /** Starts to read. On referent's embedded broker a missing topic is made, since no one could have made it before. */
    public static void start(InputTopic input, Pipeline pipeline, boolean embedded) {
        Cluster cluster = pipeline.cluster();
        if (!cluster.await(cluster.admin().listTopics().names()).contains(input.name())) {
            if (!embedded) {
                throw new UserException("Kafka at " + cluster.servers() + " has no topic " + Texts.quoted(input.name())
                        + ". Check --input-topic.");
            }
            cluster.await(cluster.admin()
                    .createTopics(List.of(new NewTopic(input.name(), 1, (short) 1)))
                    .all());
        }
        pipeline.deploy(new InputVerticle(pipeline.host(), input));
    }
}
