package dev.referent.stream.aggregator;

import dev.referent.corpus.Hashes;
import dev.referent.corpus.UserException;
import dev.referent.metrics.ScoreSettings;
import dev.referent.model.Run;
import dev.referent.store.Checkpoint;
import dev.referent.stream.Block;
import dev.referent.stream.MetricsMessages;
import dev.referent.study.words.ConsistencyTally;
import dev.referent.study.words.Words;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Every aggregate of a folder, and how far into the embeddings they reach. The two are saved in one checkpoint. One
 * thread drives it; {@link #find} and {@link #all} may be called from any.
 */
public final class Aggregates implements Closeable {

    private record SavedAggregate(int partition, Aggregate.Saved state) {}

    /** @param topicId offsets mean nothing in another topic of the same name */
    private record State(String topicId, Map<Integer, Long> offsets, List<SavedAggregate> aggregates) {}

    private static final class Entry {
        final int partition;
        final Aggregate aggregate;
        final Assembler assembler;
        long published = -1;

        Entry(int partition, Aggregate aggregate) {
            this.partition = partition;
            this.aggregate = aggregate;
            this.assembler = new Assembler(aggregate);
        }
    }

    private final Path folder;
    private final ScoreSettings settings;
    private final Words words;
    private final @Nullable Path decisionsFolder;
    private final Map<String, Decisions> decisions = new HashMap<>();
    private final Map<String, Entry> entries = new ConcurrentHashMap<>();
    private final Map<Integer, Long> positions = new HashMap<>();
    private final Map<Integer, Long> publishedPositions = new HashMap<>();
    private String topicId = "";
    private boolean unsaved;

    /** Without a folder for the {@link Decisions}, no one watches: there are no assignments and no alerts. */
    public Aggregates(Path folder, ScoreSettings settings, @Nullable Path decisionsFolder, Words words) {
        this.words = words;
        this.decisionsFolder = decisionsFolder;
        this.folder = folder;
        this.settings = settings;
    }

    public Optional<Aggregate> find(String corpus, Run run) {
        return Optional.ofNullable(entries.get(Block.key(corpus, run))).map(entry -> entry.aggregate);
    }

    public List<ConsistencyTally> tallies() {
        return all().stream().map(Aggregate::consistency).toList();
    }

    List<Aggregate> all() {
        return entries.values().stream().map(entry -> entry.aggregate).toList();
    }

    /** Goes back to the checkpoint, if there is one. */
    void restore(String embeddingsTopicId) {
        topicId = embeddingsTopicId;
        Checkpoint.read(folder, State.class).ifPresent(state -> {
            if (!state.topicId().equals(topicId)) {
                throw new UserException(folder + " was built from another Kafka cluster, or from topics that were"
                        + " deleted since. Pass the same --bootstrap-servers as before, or another --data folder.");
            }
            positions.putAll(state.offsets());
            for (SavedAggregate saved : state.aggregates()) {
                entries.put(Block.key(saved.state().corpus(), saved.state().run()), open(saved));
            }
        });
    }

    /** The next offset to read in that partition. */
    long position(int partition) {
        return positions.getOrDefault(partition, 0L);
    }

    void moveTo(int partition, long offset) {
        positions.put(partition, offset);
        unsaved = true;
    }

    void accept(Block block, int partition, long offset) {
        entries.computeIfAbsent(
                        Block.key(block.corpus(), block.run()),
                        key -> open(new SavedAggregate(
                                partition, Aggregate.Saved.empty(block.corpus(), block.run(), settings))))
                .assembler
                .accept(block, offset);
    }

    /** The reports that changed since the last call. */
    List<ProducerRecord<String, byte[]>> changedReports() {
        List<ProducerRecord<String, byte[]>> messages = new ArrayList<>();
        for (Entry entry : entries.values()) {
            long changes = entry.aggregate.changes();
            if (changes != entry.published) {
                entry.published = changes;
                unsaved = true;
                messages.add(MetricsMessages.report(entry.aggregate.report(), entry.partition));
            }
        }
        return messages;
    }

    /** The assignments and alerts since the last call. Kafka must have them before the next checkpoint. */
    List<ProducerRecord<String, byte[]>> notices() {
        return all().stream()
                .flatMap(aggregate -> aggregate.notices().messages().stream())
                .toList();
    }

    /** The positions that changed since the last call. */
    List<ProducerRecord<String, byte[]>> changedPositions() {
        List<ProducerRecord<String, byte[]>> messages = new ArrayList<>();
        positions.forEach((partition, offset) -> {
            if (!offset.equals(publishedPositions.put(partition, offset))) {
                messages.add(MetricsMessages.position(partition, offset));
            }
        });
        return messages;
    }

    /** Call it between blocks only. */
    void checkpoint() {
        if (!unsaved) {
            return;
        }
        Map<Integer, Long> offsets = new HashMap<>(positions);
        List<SavedAggregate> saved = new ArrayList<>();
        for (Entry entry : entries.values()) {
            entry.assembler.firstOpenOffset().ifPresent(open -> offsets.merge(entry.partition, open, Math::min));
            saved.add(new SavedAggregate(entry.partition, entry.aggregate.save()));
        }
        Checkpoint.write(folder, new State(topicId, offsets, saved));
        unsaved = false;
    }

    private Entry open(SavedAggregate saved) {
        String key = Block.key(saved.state().corpus(), saved.state().run());
        Path own = folder.resolve(Hashes.hex(key.getBytes(StandardCharsets.UTF_8), 24));
        Path shared = decisionsFolder;
        Decisions decided = shared == null
                ? null
                : decisions.computeIfAbsent(saved.state().corpus(), corpus -> new Decisions(shared, corpus));
        return new Entry(saved.partition(), new Aggregate(own, saved.state(), settings, decided, words));
    }

    @Override
    public void close() throws IOException {
        for (Aggregate aggregate : all()) {
            aggregate.close();
        }
    }
}
