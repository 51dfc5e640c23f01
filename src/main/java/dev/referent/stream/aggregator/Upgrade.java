package dev.referent.stream.aggregator;

import dev.referent.corpus.Hashes;
import dev.referent.corpus.Json;
import dev.referent.corpus.Mention;
import dev.referent.corpus.Progress;
import dev.referent.corpus.UserException;
import dev.referent.store.Checkpoint;
import dev.referent.store.DamageException;
import dev.referent.store.DataFolder;
import dev.referent.store.Folders;
import dev.referent.stream.Block;
import dev.referent.stream.control.Controller;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Brings a data folder from format 1, which has one checkpoint for all partitions and its decisions in files, to format
 * 2. The old files go last, so an upgrade that is cut off is simply done again.
 */
final class Upgrade {
    private record Placed(int partition, SavedAggregate state) {}

    private record State(String topicId, Map<Integer, Long> offsets, List<Placed> aggregates) {}

    private record Dismissal(
            String id, int start, int end, @Nullable String entity) {}

    private record Decided(String corpus, @Nullable Long frozenAt, List<Dismissal> dismissed) {}

    private Upgrade() {}

    static void apply(DataFolder data, ShardState.Origin origin, Controller controller, Progress progress) {
        Path folder = data.aggregator();
        read(folder).ifPresent(state -> {
            if (!state.topicId().equals(origin.embeddings())) {
                throw Aggregates.foreign(folder);
            }
            state.offsets()
                    .forEach((partition, offset) -> Checkpoint.write(
                            Aggregates.shardFolder(folder, partition),
                            new ShardState(origin, offset, null, move(folder, state, partition))));
            Folders.delete(folder.resolve(Checkpoint.FILE));
            progress.note("Upgraded " + folder + " to format " + Checkpoint.FORMAT_VERSION + ".");
        });
        Path decisions = data.root().resolve("decisions");
        Folders.list(decisions).stream()
                .filter(file -> file.toString().endsWith(".json"))
                .forEach(file -> publish(file, controller));
        Folders.delete(decisions);
    }

    private static Optional<State> read(Path folder) {
        try {
            return Checkpoint.read(folder, State.class);
        } catch (DamageException e) {
            throw new UserException(e.finding() + " Move " + folder + " away, and referent rebuilds it from Kafka.", e);
        }
    }

    private static List<ShardState.Kept> move(Path folder, State state, int partition) {
        List<ShardState.Kept> kept = new ArrayList<>();
        for (Placed placed : state.aggregates()) {
            if (placed.partition() == partition) {
                String key = Block.key(placed.state().corpus(), placed.state().run());
                String name = Hashes.hex(key.getBytes(StandardCharsets.UTF_8), 24);
                if (Files.exists(folder.resolve(name))) {
                    Folders.move(
                            folder.resolve(name),
                            Aggregates.shardFolder(folder, partition).resolve(name));
                }
                kept.add(new ShardState.Kept(name, 0, placed.state()));
            }
        }
        return kept;
    }

    private static void publish(Path file, Controller controller) {
        try {
            Decided decided = Json.MAPPER.readValue(file.toFile(), Decided.class);
            if (decided.frozenAt() != null) {
                controller.freezeAt(decided.corpus(), decided.frozenAt());
            }
            decided.dismissed()
                    .forEach(one -> controller.dismiss(
                            decided.corpus(), one.id(), new Mention(one.start(), one.end(), one.entity())));
        } catch (IOException e) {
            throw new UserException(
                    file + " is damaged. Mend it, or delete it to unfreeze its corpus and bring back its dismissed"
                            + " suspects.",
                    e);
        }
    }
}
