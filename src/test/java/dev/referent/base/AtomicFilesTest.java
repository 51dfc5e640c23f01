package dev.referent.base;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AtomicFilesTest {
    @TempDir
    Path folder;

    @Test
    void aFailedWriteLeavesTheOldFileAndNoDraft() throws IOException {
        Path file = Files.writeString(folder.resolve("a"), "old");
        assertThatThrownBy(() -> AtomicFiles.replace(file, draft -> {
                    Files.writeString(draft, "half");
                    throw new UncheckedIOException(new IOException("disk full"));
                }))
                .isInstanceOf(IOException.class)
                .hasMessage("disk full");
        assertThat(file).hasContent("old");
        assertThat(Folders.list(folder)).containsExactly(file);
    }

    @Test
    void theDraftOfAKilledWriterIsCleared() throws IOException {
        Path source = Files.writeString(folder.resolve("source"), "new");
        Files.writeString(folder.resolve(".a.part"), "half");
        AtomicFiles.replaceDurably(folder.resolve("a"), draft -> Files.copy(source, draft));
        assertThat(folder.resolve("a")).hasContent("new");
        assertThat(Folders.list(folder)).containsExactly(folder.resolve("a"), source);
    }

    @Test
    void ofTwoWritersOfASharedFileTheLastToFinishWins() throws IOException {
        Path file = folder.resolve("a");
        AtomicFiles.replaceShared(file, draft -> {
            Files.writeString(draft, "slow");
            AtomicFiles.replaceShared(file, other -> Files.writeString(other, "quick"));
        });
        assertThat(file).hasContent("slow");
        assertThat(Folders.list(folder)).containsExactly(file);
    }
}
