package dev.referent.model.hub;

import com.fasterxml.jackson.databind.JsonNode;
import dev.referent.base.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * One model's part of huggingface_hub's cache. Files appear by atomic renames, so readers need no lock.
 *
 * <pre>
 * models--OWNER--NAME/refs/main               a commit
 *                    /blobs/ETAG              content
 *                    /snapshots/COMMIT/FILE   a relative link to a blob
 *                    /.no_exist/COMMIT/FILE   the hub has no such file
 * .locks/models--OWNER--NAME/ETAG.lock
 * </pre>
 */
final class ModelCache {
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
                && Stream.of("tokenizer.json", "onnx/tokenizer.json", "vocab.txt")
                        .anyMatch(file -> has(commit, file))
                && (has(commit, "model.safetensors") || hasEveryShard(commit));
    }

    boolean isKnownAbsent(String commit, String file) {
        return Files.isRegularFile(path(".no_exist", commit, file));
    }

    void markAbsent(String commit, String file) throws IOException {
        replace(path(".no_exist", commit, file), Files::createFile);
    }

    Path blob(RemoteFile file) {
        return folder.resolve("blobs").resolve(file.etag());
    }

    /** Not Python's name for it: its flock and Java's fcntl locks do not see each other on Linux. */
    Path partial(RemoteFile file) {
        return blob(file).resolveSibling(file.etag() + ".referent.incomplete");
    }

    Path lock(RemoteFile file) {
        return locks.resolve(file.etag() + ".lock");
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

    static Path parent(Path file) {
        return Objects.requireNonNull(file.getParent());
    }

    private boolean has(String commit, String file) {
        return file(commit, file).isPresent();
    }

    private boolean hasEveryShard(String commit) {
        try {
            byte[] index = Files.readAllBytes(path("snapshots", commit, "model.safetensors.index.json"));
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

    private interface Maker {
        void make(Path draft) throws IOException;
    }

    private static void replace(Path target, Maker maker) throws IOException {
        Path draft = Files.createDirectories(parent(target)).resolve(UUID.randomUUID() + ".tmp");
        try {
            maker.make(draft);
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
