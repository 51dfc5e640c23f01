package dev.referent.stream.aggregator;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.referent.corpus.Hashes;
import dev.referent.corpus.Json;
import dev.referent.corpus.Mention;
import dev.referent.corpus.Sentence;
import dev.referent.corpus.UserException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the user has decided about one corpus, under every run: the freeze and the dismissed suspects. Kafka cannot
 * bring these back, so each is on disk before its method returns. Thread-safe.
 */
public final class Decisions {
    private static final int FORMAT_VERSION = 1;

    /** The label that was vouched for is part of it, so a mention that is given another may be suspected again. */
    private record Dismissal(
            String id, int start, int end, @Nullable String entity) {
        static Dismissal of(Sentence sentence, Mention mention) {
            return new Dismissal(sentence.id(), mention.start(), mention.end(), mention.entity());
        }
    }

    private record State(
            int formatVersion, String corpus, @Nullable Long frozenAt, Set<Dismissal> dismissed) {}

    private final Path folder;
    private final Path file;
    private final List<Runnable> followers = new ArrayList<>();
    private volatile State state;

    /** Reads the corpus's file in that folder. Neither exists before the first decision. */
    public Decisions(Path folder, String corpus) {
        this.folder = folder;
        file = folder.resolve(Hashes.hex(corpus.getBytes(StandardCharsets.UTF_8), 24) + ".json");
        state = Files.exists(file) ? read(file) : new State(FORMAT_VERSION, corpus, null, Set.of());
    }

    /**
     * Makes a reference of the records that Kafka had appended by then. A frozen corpus keeps its earlier moment.
     *
     * @param time in milliseconds since the epoch
     */
    public synchronized void freeze(long time) {
        if (state.frozenAt() == null) {
            setFrozenAt(time);
        }
    }

    /** The records that were only watched are learned before this returns. */
    public synchronized void unfreeze() {
        if (state.frozenAt() != null) {
            setFrozenAt(null);
        }
    }

    public synchronized void dismiss(Sentence sentence, Mention mention) {
        Set<Dismissal> dismissed = new HashSet<>(state.dismissed());
        if (dismissed.add(Dismissal.of(sentence, mention))) {
            write(new State(FORMAT_VERSION, state.corpus(), state.frozenAt(), dismissed));
        }
    }

    public boolean isDismissed(Sentence sentence, Mention mention) {
        return state.dismissed().contains(Dismissal.of(sentence, mention));
    }

    @Nullable
    Long frozenAt() {
        return state.frozenAt();
    }

    /** Runs the follower now, and whenever the freeze changes. */
    synchronized void follow(Runnable follower) {
        followers.add(follower);
        follower.run();
    }

    private void setFrozenAt(@Nullable Long time) {
        write(new State(FORMAT_VERSION, state.corpus(), time, state.dismissed()));
        followers.forEach(Runnable::run);
    }

    private void write(State next) {
        Path draft = file.resolveSibling(file.getFileName() + ".new");
        try {
            Files.createDirectories(folder);
            Files.deleteIfExists(draft);
            Files.write(draft, Json.bytes(next), StandardOpenOption.CREATE, StandardOpenOption.SYNC);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            try (FileChannel directory = FileChannel.open(folder)) {
                directory.force(true);
            }
        } catch (IOException e) {
            throw UserException.ofFile("write", file, e);
        }
        state = next;
    }

    private static State read(Path file) {
        try {
            JsonNode json = Json.MAPPER.readTree(file.toFile());
            int version = json.path("formatVersion").asInt();
            if (version > FORMAT_VERSION) {
                throw new UserException(file + " has format " + version + ", and this referent reads up to "
                        + FORMAT_VERSION + ". Upgrade referent.");
            }
            if (!json.path("dismissed").isArray()) {
                throw damaged(file);
            }
            return Json.MAPPER.treeToValue(json, State.class);
        } catch (JsonProcessingException e) {
            throw damaged(file);
        } catch (IOException e) {
            throw UserException.ofFile("read", file, e);
        }
    }

    private static UserException damaged(Path file) {
        return new UserException(file + " is damaged. Mend it, or delete it to unfreeze its corpus and bring back its"
                + " dismissed suspects.");
    }
}
