package dev.referent.entityuse;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultCacheTest {
    /** The file's name is the start of the SHA-256 of {@code [2,"Prediction[]",["x"]]}. */
    @Test
    void predictionsThatTheFirstReleaseKeptAreFound(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("440a4bd74928d78fd7d1006c7ad2fbc3.json"), "[]");
        ResultCache cache = new ResultCache(folder);
        assertThat(cache.find(List.of("x"), ResultCache.Kind.PREDICTIONS)).isPresent();
        assertThat(cache.find(List.of("y"), ResultCache.Kind.PREDICTIONS)).isEmpty();
    }
}
