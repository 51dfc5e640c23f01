package dev.referent.model.hub;

import com.fasterxml.jackson.databind.JsonNode;
import dev.referent.base.AtomicFiles;
import dev.referent.base.Json;
import dev.referent.base.LockFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * One model's part of huggingface_hub's cache. Files appear by atomic renames, so readers need no lock.
 *
 * <pre>
 * models--OWNER--NAME/refs/main               a commit
 *                    /blobs/ETAG              content
 *                    /snapshots/COMMIT/FILE   a relative link to a blob
 *                    /.no_exist/COMMIT/FILE   the hub has no such file
 *                    /.referent_not_found/COMMIT/FILE   a mirror had none when it was last asked
 * .locks/models--OWNER--NAME/ETAG.lock
 * </pre>
 */
final class ModelCache {
    private static final String WEIGHTS = "model.safetensors";
    private static final String SHARD_INDEX = "model.safetensors.index.json";
    private static final List<String> TOKENIZERS = List.of("tokenizer.json", "onnx/tokenizer.json", "vocab.txt");
    private static final String ABSENT = ".no_exist";
    private static final String NOT_AT_MIRROR = ".referent_not_found";

    private final Path folder;
    private final Path locks;

    ModelCache(Path cache, String model) {
        String name = "models--" + model.replace("/", "--");
        this.folder = cache.resolve(name);
        this.locks = cache.resolve(".locks").resolve(name);
    }

    /** Where the main branch was last seen. */
    Optional<String> commit() {
        try {
            return Optional.of(Files.readString(folder.resolve("refs/main")).strip())
                    .filter(HubNames::isCommit);
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    void setCommit(String commit) throws IOException {
        replace(folder.resolve("refs/main"), draft -> Files.writeString(draft, commit));
    }

    Optional<Path> file(String commit, String file) {
        return Optional.of(path("snapshots", commit, file)).filter(Files::isRegularFile);
    }

    /** Whether the model could be loaded without the hub: its configuration, a tokenizer and all its weights. */
    boolean isUsable(String commit) {
        return has(commit, "config.json")
                && TOKENIZERS.stream().anyMatch(file -> has(commit, file))
                && (has(commit, WEIGHTS) || hasEveryShard(commit));
    }

    /**
     * Whether a file that is not cached may be taken for absent while the hub cannot be asked: a mirror did not have it,
     * or the cache holds the same tokenizer or weights in another form.
     */
    boolean canDoWithout(String commit, String file) {
        boolean hasOtherForms = TOKENIZERS.contains(file) || file.equals(WEIGHTS) || file.equals(SHARD_INDEX);
        return (hasOtherForms || Files.isRegularFile(path(NOT_AT_MIRROR, commit, file))) && isUsable(commit);
    }

    boolean isKnownAbsent(String commit, String file) {
        return Files.isRegularFile(path(ABSENT, commit, file));
    }

    /** What is not {@code lasting} is kept apart, since Python would never ask for the file again. */
    void markAbsent(String commit, String file, boolean lasting) throws IOException {
        replace(path(lasting ? ABSENT : NOT_AT_MIRROR, commit, file), Files::createFile);
    }

    Path blob(RemoteFile file) {
        return folder.resolve("blobs").resolve(file.etag());
    }

    /** Not Python's name for it: its flock and Java's fcntl locks do not see each other on Linux. */
    Path partial(RemoteFile file) {
        return blob(file).resolveSibling(file.etag() + ".referent.incomplete");
    }

    /** Waits until no other thread or process downloads the file. */
    LockFile lock(RemoteFile file, Runnable onWait) throws IOException, InterruptedException {
        return LockFile.await(Files.createDirectories(locks).resolve(file.etag() + ".lock"), onWait);
    }

    /** Puts the file's blob into its snapshot. */
    Path link(RemoteFile file) throws IOException {
        Path link = path("snapshots", file.commit(), file.name());
        replace(link, draft -> {
            try {
                Files.createSymbolicLink(draft, parent(link).relativize(blob(file)));
            } catch (IOException | UnsupportedOperationException e) {
                Files.copy(blob(file), draft); // FAT, some network shares, Windows without developer mode
            }
        });
        return link;
    }

    private static Path parent(Path file) {
        return Objects.requireNonNull(file.getParent());
    }

    private boolean has(String commit, String file) {
        return file(commit, file).isPresent();
    }

    private boolean hasEveryShard(String commit) {
        try {
            byte[] index = Files.readAllBytes(path("snapshots", commit, SHARD_INDEX));
            JsonNode shards = Json.MAPPER.readTree(index).path("weight_map");
            return !shards.isEmpty()
                    && shards.valueStream().map(JsonNode::asText).distinct().allMatch(shard -> has(commit, shard));
        } catch (IOException e) {
            return false;
        }
    }

    private Path path(String kind, String commit, String file) {
        return folder.resolve(kind).resolve(commit).resolve(HubNames.file(file));
    }

    private static void replace(Path target, AtomicFiles.Content content) throws IOException {
        Files.createDirectories(parent(target));
        AtomicFiles.replaceShared(target, content);
    }
}
