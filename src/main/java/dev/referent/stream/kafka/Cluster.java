package dev.referent.stream.kafka;

import dev.referent.corpus.UserException;
import java.io.Closeable;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** A Kafka cluster, embedded or the user's: makes its clients, and owns the one admin client. Thread-safe. */
public final class Cluster implements Closeable {
    private final String servers;
    private final Admin admin;

    public Cluster(String servers) {
        this.servers = servers;
        try {
            admin = Admin.create(Map.<String, Object>of(
                    "bootstrap.servers", servers, "default.api.timeout.ms", 15_000, "request.timeout.ms", 10_000));
        } catch (KafkaException e) {
            throw new UserException(
                    "\"" + servers + "\" names no Kafka broker. --bootstrap-servers takes HOST:PORT[,HOST:PORT].", e);
        }
    }

    public String servers() {
        return servers;
    }

    public Admin admin() {
        return admin;
    }

    /** The caller closes it. Blocks briefly. */
    public Producer<String, byte[]> producer() {
        return producer(Map.of());
    }

    public Producer<String, byte[]> producer(Map<String, String> extra) {
        Properties settings = settings("producer.properties");
        settings.putAll(extra);
        return new KafkaProducer<>(settings, new StringSerializer(), new ByteArraySerializer());
    }

    /** The caller closes it. Blocks briefly. */
    public Consumer<String, byte[]> consumer(Map<String, String> extra) {
        Properties settings = settings("consumer.properties");
        settings.putAll(extra);
        return new KafkaConsumer<>(settings, new StringDeserializer(), new ByteArrayDeserializer());
    }

    /** Waits for an admin call. */
    public <T> T await(KafkaFuture<T> call) {
        try {
            return call.get();
        } catch (ExecutionException e) {
            throw explain(e.getCause() == null ? e : e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UserException("Interrupted while waiting for Kafka.", e);
        }
    }

    /** A client's failure as the user should read it. The failure is its cause. */
    public UserException explain(Throwable failure) {
        return new UserException(
                failure instanceof TimeoutException
                        ? "Kafka at " + servers + " does not answer. Check that it runs, and that the address is right."
                        : "Kafka at " + servers + " refused a request: " + failure.getMessage(),
                failure);
    }

    private Properties settings(String file) {
        Properties settings = Definitions.properties(file);
        settings.setProperty("bootstrap.servers", servers);
        return settings;
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }
}
