package dev.referent.cli;

import static dev.referent.cli.Service.Role.AGGREGATOR;
import static dev.referent.cli.Service.Role.ENCODER;
import static dev.referent.cli.Service.Role.WEB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.referent.Expected;
import dev.referent.stream.kafka.Cluster;
import dev.referent.stream.kafka.EmbeddedBroker;
import dev.referent.stream.kafka.Offsets;
import dev.referent.stream.kafka.Ports;
import dev.referent.stream.kafka.Topics;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(400)
class RestartTest {
    private static final List<String> SAMPLE = Expected.lines(Expected.SAMPLE);

    @TempDir
    Path folder;

    @Test
    void aKilledServiceGoesOnWhereItStopped() throws Exception {
        Path data = folder.resolve("data");
        Path log = folder.resolve("log");
        int port = Ports.anyFree();
        Api api = new Api("http://127.0.0.1:" + port);
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "serve",
                        "--data",
                        data.toString(),
                        "--port",
                        Integer.toString(port),
                        "--kafka-port",
                        "0",
                        "--model",
                        Expected.TINY_MODEL)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            await().atMost(Api.PATIENCE).until(() -> Files.readString(log).contains("Running as"));
            api.send("c", SAMPLE.subList(0, 100));
            api.settled("c");
            await().atMost(Api.PATIENCE)
                    .until(() -> Files.readString(data.resolve("aggregator/checkpoint.jsonl"))
                            .contains("\"corpus\":\"c\""));
            Invocation.of("serve", "--data", data, "--port", 0, "--kafka-port", 0)
                    .failedWith(1, "Another referent");

            List<String> rest = new ArrayList<>(Expected.lines(Expected.REFUSED));
            rest.addAll(SAMPLE.subList(100, SAMPLE.size()));
            api.send("c", rest);
            assertThat(api.report("c").get("settled").asBoolean())
                    .as("work remains")
                    .isFalse();
        } finally {
            process.destroyForcibly().waitFor();
        }
        try (Running again = Running.on(data, 0)) {
            JsonNode report = again.api().settled("c");
            Expected.assertSampleScores(report);
            assertThat(report.get("rejected").asInt()).isEqualTo(Expected.CAUSES.size());
        }
    }

    @Test
    void rolesRunApartAndExpiredEmbeddingsAreEncodedAgain() throws Exception {
        Path data = folder.resolve("data");
        try (EmbeddedBroker broker = EmbeddedBroker.start(folder.resolve("kafka"), 0);
                Cluster cluster = new Cluster(broker.address());
                Running web = Running.with(data, 0, broker.address(), WEB)) {
            web.api().send("c", SAMPLE.subList(0, 300));
            try (Running workers = Running.with(data, 0, web.kafka(), ENCODER, AGGREGATOR)) {
                assertThat(web.api().settled("c").get("sentences").asInt()).isEqualTo(300);
            }

            web.api().send("c", SAMPLE.subList(300, SAMPLE.size()));
            assertThat(web.api().report("c").get("settled").asBoolean())
                    .as("with no encoder")
                    .isFalse();
            try (Running encoder = Running.with(data, 0, web.kafka(), ENCODER)) {
                await().atMost(Api.PATIENCE)
                        .until(() -> web.api().get("/metrics").body().matches("(?s).*encoder_lag\\S+ 0\n.*"));
                assertThat(web.api().report("c").get("settled").asBoolean())
                        .as("with no aggregator")
                        .isFalse();
            }

            Map<TopicPartition, RecordsToDelete> expired = new HashMap<>();
            Offsets.ends(cluster, Topics.EMBEDDINGS)
                    .toCompletableFuture()
                    .join()
                    .forEach((partition, end) -> expired.put(
                            new TopicPartition(Topics.EMBEDDINGS, partition), RecordsToDelete.beforeOffset(end)));
            cluster.await(cluster.admin().deleteRecords(expired).all());
            try (Running workers = Running.with(data, 0, web.kafka(), ENCODER, AGGREGATOR)) {
                Expected.assertSampleScores(web.api().settled("c"));
            }
        }
    }
}
