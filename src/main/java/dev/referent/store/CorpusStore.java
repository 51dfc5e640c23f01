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
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The current sentences of one corpus under one run, their vectors, and the refusals. The heap holds only an index.
 * Not thread-safe, except that {@link #vectors} may be read from any thread.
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
        Held held = index.get(id);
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
        Held old = index.get(sentence.id());
        if (old != null && old.content() == content(sentence)) {
            write(new RecordLog.Entry(version, null, 0, 0, sentence.id(), null));
            return Optional.empty();
        }
        StoredSentence added = new StoredSentence(sentence, line, vectors.rows());
        vectors.append(sentenceVectors);
        write(new RecordLog.Entry(version, sentence, line, added.firstRow(), null, null));
        return Optional.of(new Change(added, old == null ? null : read(old)));
    }

    /** Notes a refusal. Each place in the input counts once, however often it is delivered. */
    public void refuse(Version version, Refusal refusal) {
        if (!refused.contains(version)) {
            write(new RecordLog.Entry(version, null, 0, 0, null, refusal));
        }
    }

    public int sentenceCount() {
        return index.size();
    }

    public int refusalCount() {
        return refused.size();
    }

    /** The current sentences, by line and then by arrival. Each is read from disk as the stream reaches it. */
    public Stream<StoredSentence> sentences() {
        return index.values().stream()
                .sorted(Comparator.comparingLong(Held::line).thenComparingLong(Held::position))
                .toList()
                .stream()
                .map(this::read);
    }

    /** The refusals, newest first. */
    public List<Refusal> refusals(int most) {
        List<Refusal> newest = new ArrayList<>();
        for (int i = refusalPositions.size() - 1; i >= 0 && newest.size() < most; i--) {
            newest.add(Objects.requireNonNull(log.read(refusalPositions.get(i)).refusal()));
        }
        return newest;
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

    private void write(RecordLog.Entry entry) {
        index(entry, log.append(entry));
    }

    private void index(RecordLog.Entry entry, long position) {
        Sentence sentence = entry.sentence();
        if (sentence != null) {
            index.put(sentence.id(), new Held(entry.version(), content(sentence), position, entry.line()));
        } else if (entry.repeat() != null) {
            index.computeIfPresent(entry.repeat(), (id, held) -> held.at(entry.version()));
        } else {
            refused.add(entry.version());
            refusalPositions.add(position);
        }
    }

    private StoredSentence read(Held held) {
        RecordLog.Entry entry = log.read(held.position());
        return new StoredSentence(Objects.requireNonNull(entry.sentence()), entry.line(), entry.firstRow());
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
