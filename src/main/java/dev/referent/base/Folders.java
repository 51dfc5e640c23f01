package dev.referent.base;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** Work on whole folders, with failures that name the path. */
public final class Folders {
    private Folders() {}

    /** Empty where there is no such folder. */
    public static List<Path> list(Path folder) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        } catch (IOException e) {
            throw UserException.ofFile("read", folder, e);
        }
    }

    /** A file, or a folder with all in it. One that is missing is no failure. */
    public static void delete(Path path) {
        try {
            if (Files.exists(path)) {
                PathUtils.delete(path);
            }
        } catch (IOException e) {
            throw UserException.ofFile("delete", path, e);
        }
    }

    public static void move(Path from, Path to) {
        try {
            Files.createDirectories(to.toAbsolutePath().resolve("..").normalize());
            Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw UserException.ofFile("move", from, e);
        }
    }

    /**
     * Checks the free space.
     *
     * @throws IOException if the disk of this path, which must exist, has fewer bytes free
     */
    public static void requireRoom(Path path, long bytes) throws IOException {
        long free = path.toFile().getUsableSpace();
        if (bytes > free && path.toFile().getTotalSpace() > 0) { // some mounts report no sizes at all
            throw new IOException("it needs " + (bytes + 999_999) / 1_000_000 + " MB, and the disk has "
                    + free / 1_000_000 + " MB free");
        }
    }

    /** Makes the folder's list of names durable. */
    public static void sync(Path folder) {
        try (FileChannel directory = FileChannel.open(folder)) {
            directory.force(true);
        } catch (IOException e) {
            throw UserException.ofFile("write in", folder, e);
        }
    }
}
