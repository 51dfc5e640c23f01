package dev.referent.stream.kafka;

import dev.referent.base.Json;
import dev.referent.base.Progress;
import dev.referent.base.UserException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.jspecify.annotations.Nullable;

/**
 * Creates the topics from {@code kafka/topics.json}, and checks those that an operator made.
 *
 * @param replicas of a new topic; null for three, or as many as there are brokers
 * @param retentionMillis of the sentences and the dead letters, with -1 for ever; null leaves existing topics alone
 */
public record TopicSetup(
        @Nullable Integer replicas, @Nullable Long retentionMillis) {
    public static final TopicSetup DEFAULT = new TopicSetup(null, null);

    private static final int USUAL_REPLICAS = 3;
    private static final long WEEK_MILLIS = 7 * 86_400_000L;
    private static final List<String> RETENTION = List.of("retention.ms", "segment.ms");

    /** @param essential the settings worth a warning where an existing topic has others */
    record Definition(String name, int partitions, Map<String, String> config, List<String> essential) {}

    /** Blocks until every topic exists. */
    public void apply(Cluster cluster, Progress progress) {
        Set<String> existing = cluster.await(cluster.admin().listTopics().names());
        int brokers = cluster.await(cluster.admin().describeCluster().nodes()).size();
        int copies = Objects.requireNonNullElse(replicas, Math.min(brokers, USUAL_REPLICAS));
        List<Definition> definitions = definitions(cluster.topics(), copies);
        List<NewTopic> missing = definitions.stream()
                .filter(topic -> !existing.contains(topic.name()))
                .map(topic -> new NewTopic(topic.name(), topic.partitions(), (short) copies).configs(topic.config()))
                .toList();
        new TreeMap<>(cluster.admin().createTopics(missing).values())
                .forEach((name, creation) -> awaitCreation(cluster, name, creation));
        definitions.stream()
                .filter(topic -> existing.contains(topic.name()))
                .forEach(topic -> check(cluster, topic, progress));
    }

    /** What an operator would run to make the topics. */
    public List<String> commands(Topics topics) {
        int copies = Objects.requireNonNullElse(replicas, USUAL_REPLICAS);
        return definitions(topics, copies).stream()
                .map(topic -> "kafka-topics.sh \"$@\" --create --if-not-exists --topic " + topic.name()
                        + " --partitions " + topic.partitions() + " --replication-factor " + copies
                        + topic.config().entrySet().stream()
                                .map(setting -> " --config " + setting)
                                .collect(Collectors.joining()))
                .toList();
    }

    List<Definition> definitions(Topics topics, int copies) {
        return List.of(Json.read(Definitions.bytes("topics.json"), Definition[].class)).stream()
                .map(given -> {
                    String name = topics.prefix()
                            + given.name().substring(Topics.DEFAULT.prefix().length());
                    Map<String, String> config = new TreeMap<>(given.config());
                    config.put("min.insync.replicas", copies >= USUAL_REPLICAS ? "2" : "1");
                    if (retentionMillis != null && holdsText(topics, name)) {
                        config.put("retention.ms", retentionMillis.toString());
                        // Kafka drops whole segments, so a record outlives the limit by up to a segment's time.
                        long segment = retentionMillis < 0 ? WEEK_MILLIS : retentionMillis / 4;
                        config.put("segment.ms", Long.toString(Math.min(segment, WEEK_MILLIS)));
                    }
                    return new Definition(name, given.partitions(), config, given.essential());
                })
                .toList();
    }

    private static boolean holdsText(Topics topics, String name) {
        return name.equals(topics.sentences()) || name.equals(topics.deadLetters());
    }

    private static void awaitCreation(Cluster cluster, String name, KafkaFuture<Void> creation) {
        try {
            cluster.await(creation);
        } catch (UserException e) {
            if (e.getCause() instanceof AuthorizationException) {
                throw new UserException(
                        "This Kafka user may neither see nor create the topic " + name + ". Have an operator make the"
                                + " topics and grant access; `referent topics --print` lists them.",
                        e);
            }
            if (!(e.getCause() instanceof TopicExistsException)) { // another process may have been quicker
                throw e;
            }
        }
    }

    private void check(Cluster cluster, Definition definition, Progress progress) {
        ConfigResource topic = new ConfigResource(ConfigResource.Type.TOPIC, definition.name());
        boolean retains = retentionMillis != null && holdsText(cluster.topics(), definition.name());
        try {
            Config found = cluster.ask(admin -> admin.describeConfigs(List.of(topic))
                    .all()
                    .thenApply(configs -> Objects.requireNonNull(configs.get(topic))));
            if (retains && differs(found, definition, "retention.ms")) {
                List<AlterConfigOp> changes = RETENTION.stream()
                        .map(key -> new ConfigEntry(key, definition.config().get(key)))
                        .map(entry -> new AlterConfigOp(entry, AlterConfigOp.OpType.SET))
                        .toList();
                cluster.ask(admin ->
                        admin.incrementalAlterConfigs(Map.of(topic, changes)).all());
            }
            for (String key : definition.essential()) {
                if (differs(found, definition, key) && !(retains && RETENTION.contains(key))) {
                    progress.note(warning(definition, key, found.get(key).value()));
                }
            }
        } catch (UserException e) {
            if (!(e.getCause() instanceof AuthorizationException)) {
                throw e;
            }
            if (retains) {
                throw new UserException(
                        "This Kafka user may not change the settings of " + definition.name()
                                + ". Have an operator set retention.ms, and drop --retention.",
                        e);
            }
            progress.note("This Kafka user may not read the settings of " + definition.name() + ": not checked.");
        }
    }

    /** A limit on the time may well be meant. */
    private static String warning(Definition definition, String key, String found) {
        String fact = "the topic " + definition.name() + " has " + key + "=" + found;
        return RETENTION.contains(key)
                ? "Note: " + fact + " (--retention), so older records cannot be encoded again."
                : "Warning: " + fact + ". Referent needs " + definition.config().get(key)
                        + " to lose nothing; set it with kafka-configs.sh.";
    }

    private static boolean differs(Config found, Definition definition, String key) {
        ConfigEntry entry = found.get(key);
        return entry != null
                && !Objects.equals(entry.value(), definition.config().get(key));
    }
}
