package dev.referent.cli;

import dev.referent.stream.kafka.Ports;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;

/** One node of a Kafka cluster on loopback, with whatever settings a test needs. */
record Broker(KafkaRaftServer server) implements AutoCloseable {

    /** Starts the node that the properties file describes. */
    public static void main(String[] args) throws Exception {
        Broker broker = start(Path.of(args[0]));
        System.out.println("Running as a broker.");
        broker.server.awaitShutdown();
    }

    /** Writes the settings of a node, counted from 0, that is both broker and controller. */
    static Path configure(Path folder, int node, List<Integer> ports, List<Integer> controllers, String more)
            throws IOException {
        return Files.writeString(
                folder.resolve("broker-" + node + ".properties"),
                Files.readString(Path.of("kafka/broker.properties"))
                        + String.join(
                                "\n",
                                "node.id=" + node,
                                "log.dirs=" + folder.resolve("broker-" + node),
                                "listeners=PLAINTEXT://127.0.0.1:" + ports.get(node) + ",CONTROLLER://127.0.0.1:"
                                        + controllers.get(node),
                                "controller.quorum.voters="
                                        + IntStream.range(0, controllers.size())
                                                .mapToObj(id -> id + "@127.0.0.1:" + controllers.get(id))
                                                .collect(Collectors.joining(",")),
                                "offsets.topic.replication.factor=" + ports.size(),
                                "group.min.session.timeout.ms=1000",
                                more));
    }

    /** Distinct, and below the range from which the system hands out ports, so that they stay free over a restart. */
    static List<Integer> ports(int count) {
        return new Random()
                .ints(20_000, 32_000)
                .distinct()
                .filter(Ports::isFree)
                .limit(count)
                .boxed()
                .toList();
    }

    static Broker start(Path file) throws Exception {
        Properties settings = new Properties();
        try (Reader in = Files.newBufferedReader(file)) {
            settings.load(in);
        }
        String logs = settings.getProperty("log.dirs");
        if (!Files.exists(Path.of(logs, "meta.properties"))) {
            new Formatter()
                    .setPrintStream(new PrintStream(OutputStream.nullOutputStream()))
                    .setNodeId(Integer.parseInt(settings.getProperty("node.id")))
                    .setClusterId(new Uuid(7, 7).toString())
                    .addDirectory(logs)
                    .setMetadataLogDirectory(logs)
                    .setControllerListenerName("CONTROLLER")
                    .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
                    .run();
        }
        KafkaRaftServer server = new KafkaRaftServer(KafkaConfig.fromProps(settings, false), Time.SYSTEM);
        server.startup();
        return new Broker(server);
    }

    @Override
    public void close() {
        server.shutdown();
        server.awaitShutdown();
    }
}
