package dev.referent.entityuse;

import dev.referent.base.AtomicFiles;
import dev.referent.base.Hashes;
import dev.referent.base.Json;
import dev.referent.base.UserException;
import dev.referent.corpus.Sentence;
import dev.referent.metrics.EnsemblePrediction;
import dev.referent.metrics.SpanScore;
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

    /** The name is part of a file's hash, so it stays as it is when its class is renamed. */
    public record Kind<T>(String name, Class<T> type) {
        public static final Kind<Sentence[]> TAGGED = new Kind<>("Sentence[]", Sentence[].class);
        public static final Kind<SpanScore[][]> PROBE_SCORES = new Kind<>("SpanScore[][]", SpanScore[][].class);
        public static final Kind<EnsemblePrediction[]> PREDICTIONS =
                new Kind<>("Prediction[]", EnsemblePrediction[].class);
        public static final Kind<Boolean> FINISHED = new Kind<>("Boolean", Boolean.class);
    }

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
    public <T> T get(List<?> inputs, Kind<T> kind, Supplier<T> work) {
        return find(inputs, kind).orElseGet(() -> keep(file(inputs, kind), work.get()));
    }

    /** A damaged file counts as absent. */
    public <T> Optional<T> find(List<?> inputs, Kind<T> kind) {
        try {
            return Optional.ofNullable(Json.MAPPER.readValue(file(inputs, kind).toFile(), kind.type()));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private Path file(List<?> inputs, Kind<?> kind) {
        return folder.resolve(Hashes.hex(Json.bytes(List.of(VERSION, kind.name(), inputs)), NAME_DIGITS) + ".json");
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
