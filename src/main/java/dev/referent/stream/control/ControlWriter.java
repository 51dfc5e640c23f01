package dev.referent.stream.control;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.referent.base.Json;
import dev.referent.corpus.Mention;
import dev.referent.scoring.watch.Decisions;
import dev.referent.stream.kafka.Appender;
import dev.referent.stream.kafka.Cluster;
import dev.referent.stream.kafka.Offsets;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Writes to the control topic. Each call blocks until Kafka has the message, and this process has read it back. */
public record ControlWriter(Cluster cluster, Appender appender, ControlTopicState control) {

    /** A frozen corpus keeps its earlier moment. */
    public void setFrozen(String corpus, boolean frozen) {
        if (frozen != (control.decisions(corpus).frozenAt() != null)) {
            send(new ControlMessage.Freeze(corpus, frozen, null));
        }
    }

    public void freezeAt(String corpus, long time) {
        send(new ControlMessage.Freeze(corpus, true, time));
    }

    public void dismiss(String corpus, String id, Mention mention) {
        send(new ControlMessage.Dismissal(corpus, Decisions.dismissal(id, mention)));
    }

    /** Deletes all that Kafka has acknowledged of the corpus, under every run. Later records start it anew. */
    public void deleteCorpus(String corpus) {
        TopicDescription sentences = Offsets.describe(cluster, cluster.topics().sentences());
        send(new ControlMessage.Deletion(corpus, sentences.topicId().toString(), Offsets.written(cluster, sentences)));
    }

    /** Asks every run's encoders for one partition's blocks again. */
    public void requestReplay(int partition, int partitions) {
        send(new ControlMessage.Replay(partition, partitions));
    }

    private void send(ControlMessage message) {
        ObjectNode json = Json.MAPPER.valueToTree(message);
        json.put("formatVersion", ControlMessage.FORMAT_VERSION);
        long number =
                appender.append(new ProducerRecord<>(cluster.topics().control(), 0, message.key(), Json.bytes(json)))
                        + 1;
        control.await(number);
    }
}
