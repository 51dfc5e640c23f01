package dev.referent.store;

import dev.referent.corpus.Hashes;
import dev.referent.corpus.Json;
import dev.referent.corpus.Refusal;
import dev.referent.corpus.Sentence;
import dev.referent.corpus.UserException;
import dev.referent.metrics.Vectors;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The current sentences of one corpus under one run, their vectors, and the refusals. The heap holds only an index.
 * One thread at a time may {@link #put}, {@link #refuse} or {@link #sync}. Any thread may read meanwhile: the lock
 * guards only the index, and no one holds it while waiting for the disk.
 */
public final class CorpusStore implements Closeable {

    /** How far the files reached at a checkpoint. */
    public record Extent(long logBytes, long rows) {
        public static final Extent EMPTY = new Extent(0, 0);
    }

    /** A sentence that is new to the store, and the one that it replaces, if any. */
    public record Change(StoredSentence added, @Nullable StoredSentence removed) {}

    private record Held(Version version, long content, long position, long line) {
        Held at(Version newer) {
            return new Held(newer, content, position, line);
        }
    }

    private final RecordLog log;
    private final VectorFiles vectors;
    private final Map<String, Held> index = new HashMap<>();
    private final RowIndex rows = new RowIndex();
    private final Set<Version> refused = new HashSet<>();
    private final List<Long> refusalPositions = new ArrayList<>();

    /** Opens the folder as it was at that extent, or creates it. */
    public CorpusStore(Path folder, List<Integer> layers, int width, Extent extent) {
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw UserException.ofFile("create", folder, e);
        }
        log = new RecordLog(folder.resolve("records.log"), extent.logBytes());
        vectors = new VectorFiles(folder, layers, width, extent.rows());
        log.replay(this::index);
    }

    /** Whether this version of the record, or a later one, is here already. */
    public boolean covers(String id, Version version) {
        Held held = held(id);
        return held != null && held.version().compareTo(version) >= 0;
    }

    /**
     * Stores a sentence, unless it is outdated or a repeat.
     *
     * @param sentenceVectors [layers][mentions][width]
     */
    public Optional<Change> put(Version version, long line, Sentence sentence, float[] sentenceVectors) {
        if (covers(sentence.id(), version)) {
            return Optional.empty();
        }
        Held old = held(sentence.id());
        if (old != null && old.content() == content(sentence)) {
            write(new RecordLog.Entry(version, null, 0, 0, 0, sentence.id(), null));
            return Optional.empty();
        }
        StoredSentence removed = old == null ? null : read(old.position());
        long firstAppended = removed == null ? version.timestamp() : removed.firstAppended();
        RecordLog.Entry entry = new RecordLog.Entry(version, sentence, line, vectors.rows(), firstAppended, null, null);
        vectors.append(sentenceVectors);
        write(entry);
        return Optional.of(new Change(stored(entry), removed));
    }

    /** Notes a refusal. Each place in the input counts once, however often it is delivered. */
    public void refuse(Version version, Refusal refusal) {
        if (!isRefused(version)) {
            write(new RecordLog.Entry(version, null, 0, 0, 0, null, refusal));
        }
    }

    public synchronized int sentenceCount() {
        return index.size();
    }

    public synchronized int refusalCount() {
        return refused.size();
    }

    /** The current sentence with that id. */
    public Optional<StoredSentence> find(String id) {
        return Optional.ofNullable(held(id)).map(held -> read(held.position()));
    }

    /**
     * The sentence that owns a row of the vectors. A sentence keeps its rows after a correction replaces it, so scores
     * from before the correction can still be explained.
     */
    public Optional<StoredSentence> atRow(long row) {
        return positionOf(row).stream().mapToObj(this::read).findAny();
    }

    /** The current sentences, by line and then by arrival. Each is read from disk as the stream reaches it. */
    public Stream<StoredSentence> sentences() {
        List<Held> current = current();
        current.sort(Comparator.comparingLong(Held::line).thenComparingLong(Held::position));
        return current.stream().map(held -> read(held.position()));
    }

    /** The refusals, newest first. */
    public List<Refusal> refusals(int most) {
        return newestRefusals(most).stream()
                .map(position -> Objects.requireNonNull(log.read(position).refusal()))
                .toList();
    }

    /** The vectors of the layer at that index of the run's layers. */
    public Vectors vectors(int layerIndex) {
        return vectors.layer(layerIndex);
    }

    /** Makes everything durable, and returns the extent for a checkpoint. */
    public Extent sync() {
        vectors.sync();
        return new Extent(log.sync(), vectors.rows());
    }

    private synchronized @Nullable Held held(String id) {
        return index.get(id);
    }

    private synchronized List<Held> current() {
        return new ArrayList<>(index.values());
    }

    private synchronized OptionalLong positionOf(long row) {
        return rows.position(row);
    }

    private synchronized boolean isRefused(Version version) {
        return refused.contains(version);
    }

    private synchronized List<Long> newestRefusals(int most) {
        List<Long> newest = new ArrayList<>();
        for (int i = refusalPositions.size() - 1; i >= 0 && newest.size() < most; i--) {
            newest.add(refusalPositions.get(i));
        }
        return newest;
    }

    private void write(RecordLog.Entry entry) {
        index(entry, log.append(entry));
    }

    private synchronized void index(RecordLog.Entry entry, long position) {
        Sentence sentence = entry.sentence();
        if (sentence != null) {
            index.put(sentence.id(), new Held(entry.version(), content(sentence), position, entry.line()));
            rows.add(entry.firstRow(), sentence.mentions().size(), position);
        } else if (entry.repeat() != null) {
            index.computeIfPresent(entry.repeat(), (id, held) -> held.at(entry.version()));
        } else {
            refused.add(entry.version());
            refusalPositions.add(position);
        }
    }

    private StoredSentence read(long position) {
        return stored(log.read(position));
    }

    private static StoredSentence stored(RecordLog.Entry entry) {
        return new StoredSentence(
                Objects.requireNonNull(entry.sentence()),
                entry.line(),
                entry.firstRow(),
                entry.version().timestamp(),
                entry.firstAppended());
    }

    private static long content(Sentence sentence) {
        return Hashes.seed(Json.text(sentence.withCorpus(null)));
    }

    @Override
    public void close() throws IOException {
        try (log) {
            vectors.close();
        }
    }
}
