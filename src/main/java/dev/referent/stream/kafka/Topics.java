package dev.referent.stream.kafka;

import dev.referent.corpus.Json;
import dev.referent.corpus.Progress;
import dev.referent.corpus.UserException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.TopicExistsException;

/** The topics' names, and their creation from {@code kafka/topics.json}. */
public final class Topics {
    public static final String SENTENCES = "referent.sentences";
    public static final String EMBEDDINGS = "referent.embeddings";
    public static final String PROMPTS = "referent.prompts";
    public static final String PREDICTIONS = "referent.predictions";
    public static final String METRICS = "referent.metrics";
    public static final String ASSIGNMENTS = "referent.assignments";
    public static final String ALERTS = "referent.alerts";
    public static final String STUDIES = "referent.studies";
    public static final String DEAD_LETTERS = "referent.dead-letters";

    /** Each run has a consumer group: this, then the run's id. */
    public static final String ENCODER_GROUP = "referent.encoder.";

    /** Likewise, for the prompts. */
    public static final String PREDICTOR_GROUP = "referent.predictor.";

    private static final int REPLICAS = 3;

    /** @param essential the settings worth a warning where an existing topic has others */
    private record Definition(String name, int partitions, Map<String, String> config, List<String> essential) {
        NewTopic topic(int brokers) {
            Map<String, String> settings = new HashMap<>(config);
            settings.put("min.insync.replicas", brokers >= REPLICAS ? "2" : "1");
            return new NewTopic(name, partitions, (short) Math.min(brokers, REPLICAS)).configs(settings);
        }
    }

    private Topics() {}

    /** Creates the topics that are missing, and warns of unsafe settings on the others. Blocks. */
    public static void ensure(Cluster cluster, Progress progress) {
        Set<String> existing = cluster.await(cluster.admin().listTopics().names());
        int brokers = cluster.await(cluster.admin().describeCluster().nodes()).size();
        List<Definition> definitions = List.of(Json.read(Definitions.bytes("topics.json"), Definition[].class));
        List<NewTopic> missing = definitions.stream()
                .filter(definition -> !existing.contains(definition.name()))
                .map(definition -> definition.topic(brokers))
                .toList();
        for (KafkaFuture<Void> creation :
                cluster.admin().createTopics(missing).values().values()) {
            try {
                cluster.await(creation);
            } catch (UserException e) {
                if (!(e.getCause() instanceof TopicExistsException)) { // another process may have been quicker
                    throw e;
                }
            }
        }
        definitions.stream()
                .filter(definition -> existing.contains(definition.name()))
                .forEach(definition -> check(cluster, definition, progress));
    }

    private static void check(Cluster cluster, Definition definition, Progress progress) {
        ConfigResource topic = new ConfigResource(ConfigResource.Type.TOPIC, definition.name());
        for (Config config : cluster.await(
                        cluster.admin().describeConfigs(List.of(topic)).all())
                .values()) {
            for (String key : definition.essential()) {
                ConfigEntry found = config.get(key);
                String wanted = definition.config().get(key);
                if (found != null && !found.value().equals(wanted)) {
                    progress.note("Warning: the topic " + definition.name() + " has " + key + "=" + found.value()
                            + ". Referent needs " + wanted + " to lose nothing; set it with kafka-configs.sh.");
                }
            }
        }
    }
}
