package dev.referent.app;

import dev.referent.corpus.read.InputFiles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.slf4j.LoggerFactory;

/** The working folders that killed runs left behind. Each may hold gigabytes, and is hidden. */
public final class Leftovers {
    private static final Pattern NAME = Pattern.compile("\\.referent-[0-9]+");

    /** A run makes its lock file a moment before it locks it. */
    private static final Duration YOUNG = Duration.ofSeconds(5);

    private Leftovers() {}

    /** Deletes those in the folder whose lock no process holds. Call it before this process has one there. */
    public static void clear(Path parent) {
        if (!Files.isDirectory(parent)) {
            return;
        }
        try (Stream<Path> entries = Files.list(parent)) {
            for (Path folder : entries.toList()) {
                if (NAME.matcher(InputFiles.name(folder)).matches()
                        && Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
                        && isAbandoned(folder.resolve("lock"))) {
                    PathUtils.deleteDirectory(folder);
                }
            }
        } catch (IOException e) {
            LoggerFactory.getLogger(Leftovers.class).warn("Could not clear an earlier run's files: {}", e.toString());
        }
    }

    private static boolean isAbandoned(Path lock) throws IOException {
        if (!Files.isRegularFile(lock)
                || Files.getLastModifiedTime(lock)
                        .toInstant()
                        .isAfter(Instant.now().minus(YOUNG))) {
            return false;
        }
        try (FileChannel channel = FileChannel.open(lock, StandardOpenOption.WRITE)) {
            return channel.tryLock() != null;
        } catch (OverlappingFileLockException e) {
            return false;
        }
    }
}
