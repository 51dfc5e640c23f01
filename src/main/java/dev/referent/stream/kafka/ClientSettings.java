package dev.referent.stream.kafka;

import dev.referent.base.Progress;
import dev.referent.base.UserException;
import dev.referent.corpus.TextStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.security.JaasContext;
import org.jspecify.annotations.Nullable;

/** The user's own properties for every Kafka client, such as those for SASL and TLS. They may hold secrets. */
public final class ClientSettings {
    public static final ClientSettings NONE = new ClientSettings(Map.of());

    private static final String SERVERS = "bootstrap.servers";
    private static final String JAAS = "sasl.jaas.config";

    /** The guarantees rest on referent's own values. */
    private static final Set<String> FIXED = Set.of(
            "acks",
            "enable.idempotence",
            "max.in.flight.requests.per.connection",
            "partitioner.class",
            "partitioner.ignore.keys",
            "transactional.id",
            "enable.auto.commit",
            "auto.offset.reset",
            "isolation.level",
            "group.id",
            "group.instance.id",
            "group.protocol",
            "partition.assignment.strategy");

    private final Map<String, String> values;

    private ClientSettings(Map<String, String> values) {
        this.values = values;
    }

    /** Reads a file as Kafka's own tools take it. A message about it names keys, and never a value. */
    public static ClientSettings read(Path file, Progress progress) {
        Properties properties = new Properties();
        try {
            properties.load(new StringReader(TextStream.readSmallFile(file)));
        } catch (IOException e) {
            throw UserException.ofFile("read", file, e);
        } catch (IllegalArgumentException e) {
            throw new UserException(file + " has a backslash that begins no escape. Write each one twice.", e);
        }
        Map<String, String> values = new TreeMap<>();
        properties.stringPropertyNames().forEach(key -> values.put(key, properties.getProperty(key)));
        values.keySet().stream()
                .filter(FIXED::contains)
                .forEach(key -> progress.note(file + ": " + key + " is ignored, since referent sets it itself."));
        values.keySet().removeAll(FIXED);
        requireValidJaas(file, values.get(JAAS));
        return new ClientSettings(values);
    }

    /** Null if the file names none. */
    public @Nullable String servers() {
        return values.get(SERVERS);
    }

    Map<String, String> values() {
        return values;
    }

    /** Kafka's own complaint quotes the word that it stumbled on, which is often the password. */
    @SuppressWarnings("UnusedException")
    private static void requireValidJaas(Path file, @Nullable String jaas) {
        try {
            if (jaas != null && !jaas.startsWith("${")) {
                JaasContext.loadClientContext(Map.of(JAAS, new Password(jaas)));
            }
        } catch (RuntimeException e) {
            throw new UserException(file + ": " + JAAS + " is not valid. Write it as MODULE required"
                    + " username=\"NAME\" password=\"SECRET\"; with the quotes and the semicolon.");
        }
    }
}
