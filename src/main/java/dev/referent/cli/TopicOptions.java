package dev.referent.cli;

import dev.referent.app.Pipeline;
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
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The flags of {@code serve} for reading a topic that exists already. */
final class TopicOptions {
    private static final int GROUP_DIGITS = 12;

    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    @Option(
            names = "--input-topic",
            paramLabel = "NAME",
            description = "Also read this topic of JSON messages, bare or as CloudEvents. The flags below say how.")
    private @Nullable String topic;

    @Option(
            names = "--corpus",
            paramLabel = "NAME",
            converter = Converters.CorpusName.class,
            description = "The corpus of the input topic's records. Default: their own, or else the topic's name.")
    private @Nullable String corpus;

    @Mixin
    private FormatOptions formats;

    /** Null without {@code --input-topic}. */
    @Nullable
    InputTopic read(Topics own) {
        ReadOptions options = formats.read();
        if (topic == null) {
            if (corpus != null || !formats.given().isEmpty()) {
                throw wrong("--corpus and the format flags are for an --input-topic. For a file, pass them to ingest.");
            }
            return null;
        }
        if (!topic.matches("(?!\\.\\.?$)[\\w.-]{1,249}") || own.includes(topic)) {
            throw wrong("--input-topic takes the name of a topic of yours, not " + Texts.quoted(topic) + ".");
        }
        if (options.format() != null && !options.format().isJson()) {
            throw wrong("A topic's messages must be JSON, and --format " + options.format() + " is not.");
        }
        // Other flags make another group, so that a mended --map reads the topic again from its start.
        Map<String, Object> flags = new TreeMap<>();
        formats.given().forEach((name, values) -> flags.put(name, new TreeSet<>(values)));
        flags.put("corpus", corpus == null ? "" : corpus);
        return new InputTopic(
                topic, own.inputGroup(topic + "." + Hashes.hex(Json.bytes(flags), GROUP_DIGITS)), corpus, options);
    }

    /** @param embedded the broker is referent's own, where no one else could have made the topic before */
    static void start(InputTopic input, Pipeline pipeline, boolean embedded) {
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

    private ParameterException wrong(String message) {
        return new ParameterException(spec.commandLine(), message);
    }
}
