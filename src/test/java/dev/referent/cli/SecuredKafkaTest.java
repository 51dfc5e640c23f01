package dev.referent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.referent.Expected;
import dev.referent.base.Progress;
import dev.referent.stream.kafka.ClientSettings;
import dev.referent.stream.kafka.Cluster;
import dev.referent.stream.kafka.Topics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A broker that speaks only SASL over TLS to clients, with topics that an operator made and a user who may not. */
@Timeout(300)
class SecuredKafkaTest {
    private static final String STORE_PASSWORD = "store-secret";
    private static final String PASSWORD = "user-secret";

    @TempDir
    Path folder;

    private int port;

    private Broker startBroker() throws Exception {
        Path store = folder.resolve("store.p12");
        List<String> keytool = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(), "-keystore", store.toString()));
        keytool.addAll(
                List.of(("-genkeypair -keyalg EC -dname CN=test -ext san=ip:127.0.0.1 -storepass " + STORE_PASSWORD)
                        .split(" ")));
        assertThat(new ProcessBuilder(keytool).start().waitFor()).isZero();
        List<Integer> ports = Broker.ports(3);
        port = ports.get(2);
        return Broker.start(Broker.configure(folder, 0, ports.subList(0, 1), ports.subList(1, 2), """
                listeners=PLAINTEXT://127.0.0.1:%d,CONTROLLER://127.0.0.1:%d,SASL_SSL://127.0.0.1:%d
                listener.security.protocol.map=PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_SSL:SASL_SSL
                sasl.enabled.mechanisms=PLAIN
                listener.name.sasl_ssl.plain.sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule \\
                  required user_operator="operator-secret" user_referent="%s";
                ssl.keystore.location=%s
                ssl.keystore.password=%s
                authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer
                super.users=User:ANONYMOUS;User:operator
                """.formatted(
                        ports.get(0), ports.get(1), port, PASSWORD, store, STORE_PASSWORD)));
    }

    /** As a Windows editor saves it. */
    private Path client(String user, String password) throws IOException {
        return Files.writeString(Files.createTempFile(folder, user, ".properties"), """
                \uFEFFsecurity.protocol=SASL_SSL
                bootstrap.servers=127.0.0.1:%d
                sasl.mechanism=PLAIN
                sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required \\
                    username="%s" password=%s;
                ssl.truststore.location=%s
                ssl.truststore.password=%s
                acks=0
                """.formatted(
                        port, user, password, folder.resolve("store.p12"), STORE_PASSWORD)
                .replace("\n", "\r\n"));
    }

    /** What docs/operations.md says that referent needs. */
    private static void grant(Cluster cluster) {
        List<AclBinding> rights = new ArrayList<>();
        Map.of(
                        ResourceType.TOPIC, List.of(AclOperation.READ, AclOperation.WRITE),
                        ResourceType.GROUP, List.of(AclOperation.READ))
                .forEach((type, operations) -> operations.forEach(operation -> rights.add(new AclBinding(
                        new ResourcePattern(type, "team.", PatternType.PREFIXED),
                        new AccessControlEntry("User:referent", "*", operation, AclPermissionType.ALLOW)))));
        cluster.await(cluster.admin().createAcls(rights).all());
    }

    @Test
    void itRunsOverSaslAndTlsOnTopicsThatItMayNotMakeAndLogsNoSecret() throws Exception {
        try (Broker broker = startBroker()) {
            Path user = client("referent", '"' + PASSWORD + '"');
            Path operator = client("operator", "\"operator-secret\"");
            List<Invocation> failures = List.of(
                    topics(client("referent", "\"wrong-secret\"")),
                    topics(client("referent", "x unquoted-secret")),
                    topics(user));
            failures.get(0).failedWith(1, "did not accept each other");
            failures.get(1).failedWith(1, "sasl.jaas.config is not valid");
            failures.get(2).failedWith(1, "may neither see nor create the topic team.", "acks is ignored");
            assertThat(failures).noneMatch(failure -> failure.err().contains("-secret"));

            topics(operator).succeeded();
            try (Cluster cluster =
                    new Cluster("127.0.0.1:" + port, ClientSettings.read(operator, Progress.SILENT), Topics.DEFAULT)) {
                grant(cluster);
                assertThat(cluster.await(cluster.admin().listTopics().names()))
                        .isNotEmpty()
                        .allMatch(name -> name.startsWith("team."));
            }
            Map<String, String> variables =
                    Map.of("REFERENT_KAFKA_CONFIG", user.toString(), "REFERENT_TOPIC_PREFIX", "team.");
            try (Running running = Running.with(variables, "--data", folder.resolve("data"))) {
                Invocation.of(
                                "ingest",
                                Expected.SAMPLE,
                                "--corpus",
                                "c",
                                "--kafka-config",
                                user,
                                "--topic-prefix",
                                "team")
                        .succeeded();
                Expected.assertSampleScores(running.api().settled("c"));
                assertThat(running.log().toString()).doesNotContain("-secret");
            }
        }
    }

    private static Invocation topics(Path client) {
        return Invocation.of("topics", "--kafka-config", client, "--topic-prefix", "team.");
    }
}
