package dev.referent.base;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/**
 * Replaces a file whole or not at all: the content goes to a hidden draft in the same folder, which must exist, and
 * the draft then takes the file's name.
 */
public final class AtomicFiles {
    /** Makes a file at the path that it is given, where there is none yet. */
    @FunctionalInterface
    public interface Content {
        void writeTo(Path draft) throws IOException;
    }

    private AtomicFiles() {}

    /** For a file with one writer at a time. The draft of a writer that was killed is cleared by the next. */
    public static void replace(Path file, Content content) throws IOException {
        replaceThrough(draft(file, ""), file, content);
    }

    /** As {@link #replace}, and the file is on the disk on return, so that it outlasts a power cut. */
    public static void replaceDurably(Path file, Content content) throws IOException {
        replace(file, draft -> {
            content.writeTo(draft);
            try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                channel.force(true);
            }
        });
        Folders.sync(file.toAbsolutePath().resolveSibling("."));
    }

    /** For a small file that several may write at once: each has a draft of its own, and the last to finish wins. */
    public static void replaceShared(Path file, Content content) throws IOException {
        replaceThrough(draft(file, "." + UUID.randomUUID()), file, content);
    }

    private static Path draft(Path file, String suffix) {
        return file.resolveSibling("." + file.getFileName() + suffix + ".part");
    }

    private static void replaceThrough(Path draft, Path file, Content content) throws IOException {
        try {
            Files.deleteIfExists(draft);
            content.writeTo(draft);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
