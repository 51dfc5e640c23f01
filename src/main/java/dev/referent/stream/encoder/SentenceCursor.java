package dev.referent.stream.encoder;

import static dev.referent.stream.Membership.PATIENCE;

import dev.referent.base.Progress;
import dev.referent.model.Run;
import dev.referent.stream.Membership;
import dev.referent.stream.control.ControlRequests;
import dev.referent.stream.control.ReplayBookmark;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** Where an encoder stands in its partitions of the sentences, and which of their records it owes. Blocking. */
final class SentenceCursor {
    /** With fewer sentences waiting than this, the encoder counts as keeping up. */
    private static final int BEHIND = 32;

    /** The model idles during a commit, so a flowing stream has one only this often. */
    private static final long COMMIT_NANOS = 2_000_000_000L;

    private final Consumer<String, byte[]> consumer;
    private final Membership membership;
    private final Run run;
    private final Progress progress;
    private final Map<TopicPartition, ReplayBookmark> bookmarks = new HashMap<>();
    private long commitDue = System.nanoTime();

    SentenceCursor(Consumer<String, byte[]> consumer, Membership membership, Run run, Progress progress) {
        this.consumer = consumer;
        this.membership = membership;
        this.run = run;
        this.progress = progress;
    }

    /** Leaves out the records of deleted corpora, and those that are read again for another corpus's sake. */
    List<SentenceMessage> owed(ConsumerRecords<String, byte[]> records, ControlRequests orders) {
        List<SentenceMessage> owed = new ArrayList<>();
        for (TopicPartition partition : records.partitions()) {
            ReplayBookmark bookmark = bookmark(partition);
            for (ConsumerRecord<String, byte[]> record : records.records(partition)) {
                SentenceMessage arrival = new SentenceMessage(record, record.offset() < bookmark.until());
                boolean doubtful = arrival.again() || !orders.spareAll(arrival.version());
                if (!doubtful || isOwed(arrival, bookmark, orders)) {
                    owed.add(arrival);
                }
            }
        }
        return owed;
    }

    boolean isBehind() {
        return membership.placed().stream()
                        .mapToLong(partition -> consumer.currentLag(partition).orElse(0))
                        .sum()
                >= BEHIND;
    }

    /**
     * Call it once Kafka has the output for all that was polled. It commits positions, since the last offset plus one
     * would never pass a transaction's marker.
     */
    void moveOn(ControlRequests orders, boolean idle) {
        place(membership.unplaced(), orders);
        for (TopicPartition partition : membership.placed()) {
            if (bookmark(partition).served() < orders.lastReplay()) {
                bookmarks.put(partition, bookmark(partition).takingUp(orders, consumer.position(partition, PATIENCE)));
                consumer.seekToBeginning(List.of(partition));
            }
        }
        if (idle || System.nanoTime() - commitDue >= 0) {
            membership.commit(partition -> bookmark(partition).at(consumer.position(partition, PATIENCE)));
            commitDue = System.nanoTime() + COMMIT_NANOS;
        }
    }

    private boolean isOwed(SentenceMessage arrival, ReplayBookmark bookmark, ControlRequests orders) {
        String corpus = arrival.corpus();
        return orders.cut(corpus).spares(arrival.version()) && (!arrival.again() || bookmark.wantsAgain(corpus, run));
    }

    private void place(Set<TopicPartition> partitions, ControlRequests orders) {
        if (partitions.isEmpty()) {
            return;
        }
        Map<TopicPartition, OffsetAndMetadata> commits = consumer.committed(partitions, PATIENCE);
        Map<TopicPartition, Long> starts = consumer.beginningOffsets(partitions, PATIENCE);
        Map<TopicPartition, Long> ends = consumer.endOffsets(partitions, PATIENCE);
        for (TopicPartition partition : partitions) {
            long start = starts.getOrDefault(partition, 0L);
            OffsetAndMetadata commit = commits.get(partition);
            if (commit == null || commit.offset() > ends.getOrDefault(partition, 0L)) {
                bookmarks.put(partition, ReplayBookmark.serving(orders.lastReplay()));
                membership.place(partition, start);
                continue;
            }
            if (commit.offset() < start) {
                progress.note("Offsets " + commit.offset() + " to " + (start - 1) + " of " + partition.topic()
                        + " partition " + partition.partition() + " left Kafka before run " + run.id()
                        + " encoded them. Its scores lack those records; send them again.");
            }
            bookmarks.put(partition, ReplayBookmark.of(commit));
            membership.place(partition, Math.max(start, commit.offset()));
        }
    }

    private ReplayBookmark bookmark(TopicPartition partition) {
        return Objects.requireNonNull(bookmarks.get(partition));
    }
}
