package dev.referent.export;

import dev.referent.base.Json;
import dev.referent.base.UserException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** The {@code --out} folder. A file appears in it whole or not at all. */
public record ReportFolder(Path root) {

    /** Writes a file at the path that it is given. */
    @FunctionalInterface
    public interface FileContent {
        void writeTo(Path path) throws IOException;
    }

    /** Writes UTF-8 text. */
    @FunctionalInterface
    public interface TextContent {
        void writeTo(Writer out) throws IOException;
    }

    public Path write(String name, FileContent content) {
        Path file = root.resolve(name);
        Path draft = root.resolve("." + name + ".part");
        try {
            try {
                content.writeTo(draft);
                return Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            } catch (UncheckedIOException e) {
                throw e.getCause();
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw UserException.ofFile("write", file, e);
        }
    }

    public Path writeText(String name, TextContent content) {
        return write(name, path -> {
            try (Writer out = Files.newBufferedWriter(path)) {
                content.writeTo(out);
            }
        });
    }

    public Path writeJson(String name, Object value) {
        return writeText(
                name,
                out -> out.write(Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(value) + "\n"));
    }

    /** One line of JSON Lines, for use inside a lambda. */
    static void writeLine(Writer out, Object value) {
        try {
            out.write(Json.text(value) + "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
