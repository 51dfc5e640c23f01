package dev.referent.stream.control;

import com.fasterxml.jackson.databind.JsonNode;
import dev.referent.base.Json;
import dev.referent.base.UserException;
import dev.referent.scoring.watch.Decisions;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The control topic as far as this process has read it. Thread-safe. */
public final class ControlTopicState {
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final String sentencesTopicId;
    private final Map<String, Decisions> decisions = new ConcurrentHashMap<>();
    private volatile ControlRequests orders = ControlRequests.NONE;

    public ControlTopicState(String sentencesTopicId) {
        this.sentencesTopicId = sentencesTopicId;
    }

    /** The decisions are at least as recent as this. */
    public ControlRequests orders() {
        return orders;
    }

    /** Always the same object for one corpus. */
    public Decisions decisions(String corpus) {
        return decisions.computeIfAbsent(corpus, unused -> new Decisions());
    }

    public synchronized void accept(ConsumerRecord<String, byte[]> record) {
        long number = record.offset() + 1;
        Map<String, CorpusDeletion> cuts = orders.cuts();
        Map<Integer, ControlRequests.Replay> replays = orders.replays();
        ControlMessage message = read(record);
        if (message instanceof ControlMessage.Freeze freeze) {
            Long time = Objects.requireNonNullElse(freeze.time(), record.timestamp());
            decisions(freeze.corpus()).freezeAt(freeze.frozen() ? time : null);
        } else if (message instanceof ControlMessage.Dismissal dismissal) {
            decisions(dismissal.corpus()).dismiss(dismissal.hash());
        } else if (message instanceof ControlMessage.Deletion deletion && sentencesTopicId.equals(deletion.topicId())) {
            decisions(deletion.corpus()).clear();
            cuts = new HashMap<>(cuts);
            cuts.put(deletion.corpus(), new CorpusDeletion(number, deletion.ends()));
        } else if (message instanceof ControlMessage.Replay replay) {
            replays = new HashMap<>(replays);
            replays.put(replay.partition(), new ControlRequests.Replay(number, replay.partitions()));
        }
        orders = new ControlRequests(number, cuts, replays);
        notifyAll();
    }

    /** Waits some seconds at most until this process has read that far. */
    synchronized void await(long offset) {
        long deadline = System.nanoTime() + PATIENCE_NANOS;
        try {
            while (orders.offset() < offset && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Null for what a stranger wrote. A newer referent's message could be a deletion, and must not be skipped. */
    private static @Nullable ControlMessage read(ConsumerRecord<String, byte[]> record) {
        try {
            JsonNode json = Json.MAPPER.readTree(record.value() == null ? new byte[0] : record.value());
            int version = json.path("formatVersion").asInt();
            if (version > ControlMessage.FORMAT_VERSION) {
                throw new UserException(record.topic() + " has a message of format " + version
                        + ", and this referent reads up to " + ControlMessage.FORMAT_VERSION + ". Upgrade referent.");
            }
            ControlMessage message = version == 0 ? null : Json.MAPPER.treeToValue(json, ControlMessage.class);
            if (message != null && message.key().equals(record.key())) {
                return message;
            }
        } catch (IOException e) {
            LoggerFactory.getLogger(ControlTopicState.class).debug("Not a control message", e);
        }
        LoggerFactory.getLogger(ControlTopicState.class)
                .warn("Skipped offset {} of {}: referent did not write it.", record.offset(), record.topic());
        return null;
    }
}
