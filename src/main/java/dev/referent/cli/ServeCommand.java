package dev.referent.cli;

import dev.referent.store.DataFolder;
import dev.referent.stream.input.InputTopic;
import dev.referent.stream.kafka.Ports;
import dev.referent.stream.kafka.Topics;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "serve", description = "Runs the service: scores what arrives, and shows it live.")
final class ServeCommand implements Runnable {
    static final int DEFAULT_PORT = 8080;
    static final String PORT_HELP = "The dashboard's port on loopback; 0 takes any. Default: " + DEFAULT_PORT + ".";

    private static final int USUAL_KAFKA_PORT = 9092;

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            defaultValue = "referent-data",
            description = "Where vectors and the embedded broker's topics are kept. Default: ${DEFAULT-VALUE}.")
    private Path data;

    @Option(names = "--port", paramLabel = "N", converter = Converters.Port.class, description = PORT_HELP)
    private int port = DEFAULT_PORT;

    @Option(
            names = "--bootstrap-servers",
            paramLabel = "HOST:PORT",
            description = "Your Kafka cluster. Without it, a broker runs inside this process.")
    private @Nullable String bootstrapServers;

    @Option(
            names = "--kafka-port",
            paramLabel = "N",
            converter = Converters.Port.class,
            description = "The embedded broker's port on loopback. Default: 9092, or any if that is taken.")
    private @Nullable Integer kafkaPort;

    @Option(
            names = "--roles",
            paramLabel = "LIST",
            split = ",",
            hideParamSyntax = true,
            defaultValue = "encoder,aggregator,web",
            description = "What this process does. Default: ${DEFAULT-VALUE}.")
    private Set<Service.Role> roles;

    @Option(names = "--model", paramLabel = "NAME", description = RunOptions.MODEL_HELP)
    private String model = RunOptions.DEFAULT_MODEL;

    @Mixin
    private RunOptions options;

    @Mixin
    private TaggerOption tagger;

    @Mixin
    private ConsistencyOptions consistency;

    @Mixin
    private TopicOptions topicOptions;

    @Override
    public void run() {
        if (bootstrapServers != null && kafkaPort != null) {
            throw new ParameterException(
                    spec.commandLine(),
                    "--kafka-port is for the embedded broker, which --bootstrap-servers turns off.");
        }
        InputTopic input = topicOptions.read();
        Terminal terminal = new Terminal(spec.commandLine().getErr());
        Service.Plan plan = new Service.Plan(
                roles,
                bootstrapServers,
                kafkaPort(),
                port,
                model,
                tagger.addTo(options.encoder(), terminal),
                options.scores(),
                consistency.words());
        PrintWriter out = spec.commandLine().getOut();
        try (Lifetime lifetime = new Lifetime()) {
            Service service = Service.start(lifetime, plan, () -> DataFolder.open(data), terminal);
            if (input != null) {
                TopicOptions.start(input, service.pipeline(), bootstrapServers == null, lifetime, terminal);
                out.println("Reading:   topic " + input.name() + ", as the group " + input.group());
            }
            out.println("Kafka:     " + service.pipeline().bootstrapServers() + ", topic " + Topics.SENTENCES);
            if (service.url() != null) {
                out.println("Dashboard: " + service.url());
            }
            out.println("Running as " + roles.toString().replaceAll("[\\[\\]]", "") + ". Ctrl-C stops it.");
            lifetime.awaitEnd();
        }
    }

    private int kafkaPort() {
        if (kafkaPort != null) {
            return kafkaPort;
        }
        return bootstrapServers == null && Ports.isFree(USUAL_KAFKA_PORT) ? USUAL_KAFKA_PORT : 0;
    }
}
