package dev.referent.cli;

import dev.referent.app.KafkaSettings;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "topics", description = "Makes referent's topics on your cluster, and checks those that exist.")
final class TopicsCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Mixin
    private KafkaOptions options;

    @Option(
            names = "--retention",
            paramLabel = "TIME",
            converter = Converters.Retention.class,
            description = ServeCommand.RETENTION_HELP)
    private @Nullable Long retention;

    @Option(names = "--print", description = "Only print a script that makes them with Kafka's own tool.")
    private boolean print;

    @Override
    public void run() {
        PrintWriter out = spec.commandLine().getOut();
        Terminal terminal = new Terminal(spec.commandLine().getErr());
        KafkaSettings kafka = options.read(retention, terminal);
        String servers = kafka.servers();
        if (print) {
            out.println(
                    "#!/bin/sh -e\n# Run it with --bootstrap-server HOST:PORT, and --command-config FILE if need be.");
            kafka.setup().commands(kafka.topics()).forEach(out::println);
        } else if (servers == null) {
            throw new ParameterException(spec.commandLine(), "Pass --bootstrap-servers, or --print.");
        } else {
            kafka.createTopics(terminal);
            out.println(
                    "Kafka at " + servers + " has the topics " + kafka.topics().prefix() + "*.");
        }
    }
}
