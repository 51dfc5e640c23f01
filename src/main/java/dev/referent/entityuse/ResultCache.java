package dev.referent.entityuse;

import dev.referent.base.AtomicFiles;
import dev.referent.base.Hashes;
import dev.referent.base.Json;
import dev.referent.base.UserException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Finished pieces of work, each in a file named after a hash of all that went into it, so that a command can go on. */
public record ResultCache(Path folder) {
    /** Part of every name. Raise it when the same inputs come to give another result. */
    private static final int VERSION = 2;

    private static final int NAME_DIGITS = 32;

    public static ResultCache in(Path out) {
        return new ResultCache(out.resolve("kept"));
    }

    /** Makes the folder. A place that cannot be written is then found before the work. */
    public ResultCache create() {
        try {
            Files.createDirectories(folder);
            return this;
        } catch (IOException e) {
            throw UserException.ofFile("create", folder, e);
        }
    }

    /** The value that was kept for these inputs, or else the work's, which is then kept. */
    public <T> T get(List<?> inputs, Class<T> type, Supplier<T> work) {
        return find(inputs, type).orElseGet(() -> keep(file(inputs, type), work.get()));
    }

    /** A damaged file counts as absent. */
    public <T> Optional<T> find(List<?> inputs, Class<T> type) {
        try {
            return Optional.ofNullable(Json.MAPPER.readValue(file(inputs, type).toFile(), type));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private Path file(List<?> inputs, Class<?> type) {
        return folder.resolve(
                Hashes.hex(Json.bytes(List.of(VERSION, type.getSimpleName(), inputs)), NAME_DIGITS) + ".json");
    }

    private static <T> T keep(Path file, T value) {
        try {
            AtomicFiles.replaceShared(file, draft -> Files.write(draft, Json.bytes(value)));
            return value;
        } catch (IOException e) {
            throw UserException.ofFile("write", file, e);
        }
    }
}
