package dev.referent.cli;

import dev.referent.app.InputTopics;
import dev.referent.base.Texts;
import dev.referent.corpus.read.ReadOptions;
import dev.referent.stream.input.InputTopic;
import dev.referent.stream.kafka.Topics;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The flags of {@code serve} for reading a topic that exists already. */
final class TopicOptions {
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
        return InputTopics.of(topic, own, corpus, formats.given());
    }

    private ParameterException wrong(String message) {
        return new ParameterException(spec.commandLine(), message);
    }
}
