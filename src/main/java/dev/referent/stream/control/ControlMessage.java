package dev.referent.stream.control;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A message on the control topic. Its key is such that compaction keeps all that still counts. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
    @JsonSubTypes.Type(value = ControlMessage.Freeze.class, name = "freeze"),
    @JsonSubTypes.Type(value = ControlMessage.Dismissal.class, name = "dismissal"),
    @JsonSubTypes.Type(value = ControlMessage.Deletion.class, name = "deletion"),
    @JsonSubTypes.Type(value = ControlMessage.Replay.class, name = "replay")
})
sealed interface ControlMessage {
    int FORMAT_VERSION = 1;

    String key();

    /** Without a time, the moment is the one at which Kafka appends the message. */
    record Freeze(String corpus, boolean frozen, @Nullable Long time) implements ControlMessage {
        @Override
        public String key() {
            return "freeze/" + corpus;
        }
    }

    /** Of one suspect. */
    record Dismissal(String corpus, String hash) implements ControlMessage {
        @Override
        public String key() {
            return "dismissal/" + hash + "/" + corpus;
        }
    }

    /** Of a corpus. The offsets mean nothing in another topic of the same name, so it has the topic's id. */
    record Deletion(String corpus, String topicId, Map<Integer, Long> ends) implements ControlMessage {
        @Override
        public String key() {
            return "deletion/" + corpus;
        }
    }

    /** Of one partition of the embeddings. */
    record Replay(int partition, int partitions) implements ControlMessage {
        @Override
        public String key() {
            return "replay/" + partition;
        }
    }
}
