package dev.referent.store;

import dev.referent.base.Folders;
import dev.referent.base.UserException;
import dev.referent.corpus.Refusal;
import dev.referent.corpus.Sentence;
import dev.referent.metrics.Vectors;
import dev.referent.store.CorpusIndex.Held;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The current sentences of one corpus under one run, their vectors, and the refusals. The heap holds only an index.
 * One thread at a time may write. Any thread may read meanwhile, and no one holds a lock while waiting for the disk.
 */
public final class CorpusStore implements Closeable {

    /**
     * How far the files reached at a checkpoint.
     *
     * @param checksums the CRC-32C of each layer's file; empty before the first write
     */
    public record Extent(long logBytes, long rows, List<Long> checksums) {
        public static final Extent EMPTY = new Extent(0, 0, List.of());
    }

    /** A sentence that is new to the store, and the one that it replaces, if any. */
    public record Change(StoredSentence added, @Nullable StoredSentence removed) {}

    /** A compact copy of a store, and which of the original's rows it has, in the same order. */
    public record Copy(Extent extent, BitSet keptRows) {
        /** The copy's row for that one or, if it was left out, for the next that was kept. */
        public long row(long original) {
            return keptRows.get(0, Math.toIntExact(original)).cardinality();
        }
    }

    private final List<Integer> layers;
    private final int width;
    private final RecordLog log;
    private final VectorFiles vectors;
    private final CorpusIndex index;
    private volatile boolean closed;

    /**
     * Opens the folder as it was at that extent, or creates it.
     *
     * @throws DamageException if a file is short, or fails a checksum
     */
    public CorpusStore(Path folder, List<Integer> layers, int width, Extent extent) {
        this.layers = layers;
        this.width = width;
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw UserException.ofFile("create", folder, e);
        }
        index = new CorpusIndex((long) layers.size() * width * Float.BYTES);
        log = new RecordLog(folder.resolve("records.log"), extent.logBytes());
        try {
            log.replay(index::add);
            vectors = new VectorFiles(folder, layers, width, extent.rows(), extent.checksums());
        } catch (RuntimeException e) {
            IOUtils.closeQuietly(log);
            throw e;
        }
        Folders.sync(folder);
    }

    /** Whether this version of the record, a later one, or a later deletion is here already. */
    public boolean covers(String id, Version version) {
        return index.covers(id, version);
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
        Held old = index.held(sentence.id());
        if (old != null && old.content() == CorpusIndex.content(sentence)) {
            write(RecordLog.Entry.repeat(version, sentence.id()));
            return Optional.empty();
        }
        StoredSentence removed = old == null ? null : read(old.position());
        long firstAppended = removed == null ? version.timestamp() : removed.firstAppended();
        return Optional.of(new Change(append(version, sentence, line, firstAppended, sentenceVectors), removed));
    }

    /** Returns the sentence that goes. The version stays, so that an older one that comes late is not stored. */
    public Optional<StoredSentence> delete(Version version, String id) {
        if (covers(id, version)) {
            return Optional.empty();
        }
        Optional<StoredSentence> removed = find(id);
        write(RecordLog.Entry.deletion(version, id));
        return removed;
    }

    /** Notes a refusal. Each place in the input counts once, however often it is delivered. */
    public void refuse(Version version, Refusal refusal) {
        if (!index.isRefused(version)) {
            write(RecordLog.Entry.refusal(version, refusal));
        }
    }

    public int sentenceCount() {
        return index.sentenceCount();
    }

    public int refusalCount() {
        return index.refusalCount();
    }

    public Waste waste() {
        return index.waste();
    }

    /** The current sentence with that id. */
    public Optional<StoredSentence> find(String id) {
        return Optional.ofNullable(index.held(id)).map(held -> read(held.position()));
    }

    /**
     * The sentence that owns a row of the vectors. A sentence keeps its rows after it is replaced or deleted, so scores
     * from before that can still be explained.
     */
    public Optional<StoredSentence> atRow(long row) {
        return index.positionOf(row).stream().mapToObj(this::read).findAny();
    }

    /** The current sentences, by line and then by arrival. Each is read from disk as the stream reaches it. */
    public Stream<StoredSentence> sentences() {
        List<Held> current = index.current();
        current.sort(Comparator.comparingLong(Held::line).thenComparingLong(Held::position));
        return current.stream().map(held -> read(held.position()));
    }

    /** The refusals, newest first. */
    public List<Refusal> refusals(int most) {
        List<Long> positions = index.refusals(most);
        Collections.reverse(positions);
        return positions.stream()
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
        return new Extent(log.sync(), vectors.rows(), vectors.checksums());
    }

    /** Writes the current sentences, the deletions and the refusals whose versions are wanted to another folder. */
    public Copy copyTo(Path folder, Predicate<Version> wanted) {
        List<Held> kept = index.current().stream()
                .filter(held -> wanted.test(held.version()))
                .sorted(Comparator.comparingLong(Held::position))
                .toList();
        if (!kept.isEmpty()) {
            vectors.verify(vectors.checksums()); // or the copy would give damage a good checksum
        }
        BitSet rows = new BitSet();
        try (CorpusStore copy = new CorpusStore(folder, layers, width, Extent.EMPTY)) {
            for (Held held : kept) {
                StoredSentence old = read(held.position());
                int first = Math.toIntExact(old.firstRow());
                int count = old.sentence().mentions().size();
                copy.append(
                        held.version(), old.sentence(), old.line(), old.firstAppended(), vectors.read(first, count));
                rows.set(first, first + count);
            }
            Stream.concat(
                            index.deletions().entrySet().stream()
                                    .map(deletion -> RecordLog.Entry.deletion(deletion.getValue(), deletion.getKey())),
                            index.refusals(Integer.MAX_VALUE).stream().map(log::read))
                    .filter(entry -> wanted.test(entry.version()))
                    .forEachOrdered(copy::write);
            return new Copy(copy.sync(), rows);
        } catch (IOException e) {
            throw UserException.ofFile("write in", folder, e);
        }
    }

    public boolean isClosed() {
        return closed;
    }

    private StoredSentence append(Version version, Sentence sentence, long line, long firstAppended, float[] values) {
        RecordLog.Entry entry = RecordLog.Entry.of(version, sentence, line, vectors.rows(), firstAppended);
        vectors.append(values);
        write(entry);
        return stored(entry);
    }

    private void write(RecordLog.Entry entry) {
        index.add(entry, log.append(entry));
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

    @Override
    public void close() throws IOException {
        closed = true;
        try (log) {
            vectors.close();
        }
    }
}
