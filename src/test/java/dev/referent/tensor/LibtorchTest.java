package dev.referent.tensor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.referent.base.UserException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LibtorchTest {
    @TempDir
    Path folder;

    @Test
    void withoutTheVariableThereIsNone() {
        assertThat(Libtorch.namedIn(Map.of())).isEmpty();
        assertThat(Libtorch.namedIn(Map.of("REFERENT_LIBTORCH", " "))).isEmpty();
    }

    @Test
    void theVariableMayNameTheBuildOrItsLibraries() throws IOException {
        Path libraries = build("libtorch_cuda.so", "csrc/api/include/torch", "2.7.1");
        assertThat(named(folder)).contains(new Libtorch(libraries));
        assertThat(named(libraries)).contains(new Libtorch(libraries));
    }

    @Test
    void aBuildForTheCpuIsRefused() throws IOException {
        build("libtorch_cpu.so", "csrc/api/include/torch", "2.7.1");
        assertThatThrownBy(() -> named(folder))
                .isInstanceOf(UserException.class)
                .hasMessageContainingAll(folder.toString(), "has no lib/libtorch_cuda.so");
    }

    @ParameterizedTest
    @CsvSource({"csrc/api/include/torch, 2.6.0", "headeronly, 2.11.0"})
    void anotherVersionIsRefusedBeforeItIsLoaded(String headers, String version) throws IOException {
        build("libtorch_cuda.so", headers, version);
        assertThatThrownBy(() -> named(folder))
                .isInstanceOf(UserException.class)
                .hasMessageContainingAll("holds libtorch " + version, "libtorch 2.7.1");
    }

    private static Optional<Libtorch> named(Path path) {
        return Libtorch.namedIn(Map.of("REFERENT_LIBTORCH", path.toString()));
    }

    private Path build(String library, String place, String version) throws IOException {
        Path headers = Files.createDirectories(folder.resolve("include/torch/" + place));
        Files.writeString(
                headers.resolve("version.h"),
                "#define TORCH_VERSION_MAJOR 2\n#define TORCH_VERSION \\\n  \"" + version + "\"\n");
        Path libraries = Files.createDirectories(folder.resolve("lib"));
        Files.createFile(libraries.resolve(library));
        return libraries;
    }
}
