package dev.referent.stream.aggregator;

import dev.referent.base.Folders;
import dev.referent.base.UserException;
import dev.referent.metrics.ScoreSettings;
import dev.referent.scoring.CorpusScorer;
import dev.referent.scoring.SavedScorer;
import dev.referent.store.Checkpoint;
import dev.referent.store.CorpusStore;
import dev.referent.store.Disk;
import dev.referent.store.Waste;
import dev.referent.stream.Block;
import dev.referent.stream.control.ControlRequests;
import dev.referent.stream.control.CorpusDeletion;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The scorers of one partition of the embeddings, in a folder with one checkpoint. One thread drives it; {@link
 * #find} and {@link #entries} may be called from any.
 */
final class Shard implements Closeable {
    /** A deleted record's text leaves the disk within this time, however little space that frees. */
    private static final long PURGE_NANOS = TimeUnit.HOURS.toNanos(1);

    /** A compaction replaces the entry, and passes its assembler on. */
    record Entry(String folder, long cut, long openedNanos, LiveCorpus corpus, BlockAssembler assembler) {
        CorpusScorer scorer() {
            return corpus.scorer();
        }
    }

    private final Path folder;
    private final ScoreSettings settings;
    private final BiFunction<Path, SavedScorer, LiveCorpus> opener;
    private final Map<String, Entry> entries = new ConcurrentHashMap<>();
    private ShardState.Origin origin;
    private ShardState.@Nullable Loss loss;
    private long position;
    private List<Long> saved = List.of();

    /** Goes back to that state, and deletes whatever else the folder holds. */
    Shard(Path folder, ShardState state, ScoreSettings settings, BiFunction<Path, SavedScorer, LiveCorpus> opener) {
        this.folder = folder;
        this.settings = settings;
        this.opener = opener;
        origin = state.origin();
        loss = state.loss();
        position = state.offset();
        try {
            state.aggregates().forEach(kept -> open(kept, new BlockAssembler()));
        } catch (RuntimeException e) {
            close();
            throw e;
        }
        List<String> wanted =
                state.aggregates().stream().map(ShardState.Kept::folder).toList();
        Folders.list(folder).stream()
                .filter(path ->
                        !path.endsWith(Checkpoint.FILE) && wanted.stream().noneMatch(path::endsWith))
                .forEach(Folders::delete);
    }

    /** By {@link Run#key}. */
    Map<String, Entry> entries() {
        return Map.copyOf(entries);
    }

    @Nullable
    LiveCorpus find(String key) {
        Entry entry = entries.get(key);
        return entry == null ? null : entry.corpus();
    }

    Collection<CorpusScorer> scorers() {
        return entries.values().stream().map(Entry::scorer).toList();
    }

    ShardState.Origin origin() {
        return origin;
    }

    ShardState.@Nullable Loss loss() {
        return loss;
    }

    /** The next offset to read. */
    long position() {
        return position;
    }

    void moveTo(long offset) {
        position = offset;
    }

    /** Goes on at that offset of those topics, once the blocks in between have been asked for again. */
    void skipTo(ShardState.Origin now, long offset, ShardState.@Nullable Loss lost) {
        origin = now;
        position = offset;
        loss = lost;
        entries.values().forEach(entry -> entry.assembler().retain(unused -> false));
    }

    /** A deletion that comes later is applied by {@link #obey}. */
    void accept(Block whole, long offset, CorpusDeletion cut) {
        Block block = whole.keeping(cut::spares);
        if (block.isEmpty()) {
            return;
        }
        Entry entry = entries.get(block.run().key(block.corpus()));
        if (entry == null) {
            SavedScorer empty = SavedScorer.empty(block.corpus(), block.run(), settings);
            entry = open(new ShardState.Kept(newName(), cut.number(), empty), new BlockAssembler());
        }
        entry.assembler().accept(entry.scorer(), block, offset);
    }

    /** Applies the deletions of corpora, and gives back wasted space. It may save a checkpoint. */
    void obey(ControlRequests orders, Disk disk, long nanos) {
        entries().forEach((key, entry) -> {
            CorpusDeletion cut = orders.cut(entry.scorer().corpus());
            Waste waste = entry.scorer().store().waste();
            boolean overdue = waste.deletions() && nanos - entry.openedNanos() >= PURGE_NANOS;
            if (cut.number() > entry.cut() || ((waste.isLarge() || overdue) && disk.hasRoomFor(waste.liveBytes()))) {
                rewrite(key, entry, cut);
            }
        });
    }

    /** Call it between blocks only. */
    void checkpointIfChanged() {
        if (!saved.equals(revision())) {
            checkpoint();
        }
    }

    void checkpoint() {
        List<Long> revision = revision();
        long offset = position;
        List<ShardState.Kept> kept = new ArrayList<>();
        for (Entry entry : entries.values()) {
            offset = Math.min(offset, entry.assembler().firstOpenOffset().orElse(offset));
            kept.add(new ShardState.Kept(
                    entry.folder(), entry.cut(), entry.scorer().save()));
        }
        Checkpoint.write(folder, new ShardState(origin, offset, loss, kept));
        saved = revision;
    }

    /** The checkpoint is the moment of the change: a crash on either side of it leaves only a folder to delete. */
    private void rewrite(String key, Entry old, CorpusDeletion cut) {
        String name = newName();
        CorpusStore.Copy copy = old.scorer().store().copyTo(folder.resolve(name), cut::spares);
        SavedScorer state = old.scorer().save();
        old.assembler().retain(cut::spares);
        if (cut.number() <= old.cut()) {
            open(new ShardState.Kept(name, old.cut(), state.over(copy)), old.assembler());
        } else if (copy.extent().logBytes() > 0
                || old.assembler().firstOpenOffset().isPresent()) {
            SavedScorer anew = SavedScorer.of(state.corpus(), state.run(), settings, copy.extent());
            open(new ShardState.Kept(name, cut.number(), anew), old.assembler());
        } else {
            entries.remove(key);
            Folders.delete(folder.resolve(name));
        }
        close(old);
        checkpoint();
        Folders.delete(folder.resolve(old.folder()));
    }

    private Entry open(ShardState.Kept kept, BlockAssembler assembler) {
        LiveCorpus corpus = opener.apply(folder.resolve(kept.folder()), kept.state());
        Entry entry = new Entry(kept.folder(), kept.cut(), System.nanoTime(), corpus, assembler);
        entries.put(kept.state().run().key(kept.state().corpus()), entry);
        return entry;
    }

    private List<Long> revision() {
        return List.of(
                position,
                entries.values().stream()
                        .mapToLong(entry -> entry.corpus().changes())
                        .sum());
    }

    private static String newName() {
        return UUID.randomUUID().toString();
    }

    private void close(Entry entry) {
        try {
            entry.scorer().close();
        } catch (IOException e) {
            throw UserException.ofFile("close", folder.resolve(entry.folder()), e);
        }
    }

    @Override
    public void close() {
        entries.values().forEach(this::close);
    }
}
