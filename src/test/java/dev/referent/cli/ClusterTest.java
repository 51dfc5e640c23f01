package dev.referent.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.referent.stream.kafka.Cluster;
import dev.referent.stream.kafka.Offsets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Three brokers, two encoders and two aggregators, each a process of its own. */
@Timeout(900)
class ClusterTest {
    private final List<Child> children = new ArrayList<>();

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        children.forEach(Child::close);
    }

    @Test
    void anEncoderAnAggregatorAndABrokerAreKilledInTurnAndNothingIsLost() throws Exception {
        List<Integer> ports = Broker.ports(6);
        List<Child> brokers = new ArrayList<>();
        for (int node = 0; node < 3; node++) {
            Path settings = Broker.configure(
                    folder, node, ports.subList(0, 3), ports.subList(3, 6), "broker.session.timeout.ms=6000");
            brokers.add(start(new Child(folder.resolve("broker-" + node + ".log"), Broker.class, settings)));
        }
        brokers.forEach(Child::awaitRunning);
        Path client = Files.writeString(
                folder.resolve("client.properties"),
                "session.timeout.ms=6000\nheartbeat.interval.ms=500\nbootstrap.servers="
                        + ports.stream()
                                .limit(3)
                                .map(port -> "127.0.0.1:" + port)
                                .collect(Collectors.joining(",")));
        List<Child> encoders = List.of(serve("e0", "encoder", client), serve("e1", "encoder", client));
        List<Child> aggregators = List.of(serve("a0", "aggregator", client), serve("a1", "aggregator", client));
        try (Running web = Running.with("--roles", "web", "--kafka-config", client, "--replication-factor", 3)) {
            children.forEach(Child::awaitRunning);
            Workload workload =
                    new Workload(web.api(), List.of("one", "two", "three"), 4, new Random(Long.getLong("seed", 1)));

            await().atMost(Api.PATIENCE).until(() -> sharers(web.cluster(), "referent.encoder.") == 2);
            await().atMost(Api.PATIENCE).until(() -> sharers(web.cluster(), "referent.aggregator") == 2);

            workload.round(1000);
            encoders.get(0).kill();

            workload.round(1000);
            int holder = holdsACorpus("a0") ? 0 : 1;
            assertThat(holdsACorpus("a" + holder)).isTrue();
            aggregators.get(holder).kill();

            workload.round(1000);
            brokers.get(leaderOfTheInput(web.cluster())).kill();

            workload.round(0);
            workload.assertNothingLost();
            assertThat(encoders.get(1).log() + aggregators.get(1 - holder).log())
                    .doesNotContain("referent: ", "damaged");
        }
    }

    private Child start(Child child) throws IOException {
        children.add(child);
        return child.start();
    }

    private Child serve(String name, String role, Path client) throws IOException {
        return start(Child.serve(
                folder.resolve(name + ".log"),
                "--roles",
                role,
                "--kafka-config",
                client,
                "--replication-factor",
                3,
                "--data",
                folder.resolve(name)));
    }

    private boolean holdsACorpus(String name) throws IOException {
        try (Stream<Path> files = Files.walk(folder.resolve(name))) {
            return files.anyMatch(file -> file.endsWith("records.log"));
        }
    }

    private static long sharers(Cluster cluster, String prefix) {
        List<String> groups = cluster.await(cluster.admin().listGroups().all()).stream()
                .map(group -> group.groupId())
                .filter(name -> name.startsWith(prefix))
                .toList();
        return cluster.await(cluster.admin().describeConsumerGroups(groups).all()).values().stream()
                .flatMap(group -> group.members().stream())
                .filter(member -> !member.assignment().topicPartitions().isEmpty())
                .count();
    }

    private static int leaderOfTheInput(Cluster cluster) {
        var first = Offsets.describe(cluster, "referent.sentences").partitions().get(0);
        assertThat(first.replicas()).hasSize(3);
        return first.leader().id();
    }
}
