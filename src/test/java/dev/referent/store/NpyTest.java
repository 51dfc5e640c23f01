package dev.referent.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.referent.Expected;
import dev.referent.metrics.Vectors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** NumPy wrote the arrays: [2, 3, 4], with (i - 5) / 4 as value i. */
class NpyTest {
    @TempDir
    Path folder;

    private static float[] row(long layer, long row) {
        float first = (layer * 12 + row * 4 - 5) / 4f;
        return new float[] {first, first + 0.25f, first + 0.5f, first + 0.75f};
    }

    @ParameterizedTest
    @ValueSource(strings = {"float16", "float32", "float64", "big-endian", "one-layer"})
    void readsWhatNumpySaves(String kind) throws IOException {
        try (Npy npy = Npy.open(Expected.scores("array-" + kind + ".npy"))) {
            assertThat(npy.layers()).isEqualTo(kind.equals("one-layer") ? 1 : 2);
            assertThat(npy.rows()).isEqualTo(3);
            assertThat(npy.layer(0).get(1)).containsExactly(row(0, 1));
            assertThat(npy.layer(npy.layers() - 1).get(2)).containsExactly(row(npy.layers() - 1, 2));
        }
    }

    @Test
    void writesTheBytesThatNumpyWould() throws IOException {
        Path file = folder.resolve("out.npy");
        Npy.write(file, List.<Vectors>of(r -> row(0, r), r -> row(1, r)), new long[] {0, 1, 2}, 4);
        assertThat(file).hasSameBinaryContentAs(Expected.scores("array-float32.npy"));
    }

    @Test
    void findsTheRowsThatAreNotFiniteInTheWantedLayers() throws IOException {
        float[] odd = {Float.MAX_VALUE, Float.NaN, -Float.MAX_VALUE, Float.NEGATIVE_INFINITY, Float.MIN_VALUE, -0f};
        Path file = folder.resolve("odd.npy");
        Npy.write(
                file,
                List.<Vectors>of(r -> new float[] {1, 2}, r -> new float[] {0, odd[(int) r]}),
                LongStream.range(0, 6).toArray(),
                2);
        try (Npy npy = Npy.open(file)) {
            assertThat(npy.nonFiniteRows(List.of(0, 1)).stream()).containsExactly(1, 3);
            assertThat(npy.nonFiniteRows(List.of(0)).stream()).isEmpty();
        }
    }

    @Test
    void saysWhyAnArrayCannotBeUsed() throws IOException {
        byte[] whole = Files.readAllBytes(Expected.scores("array-float32.npy"));
        Path cut = Files.write(folder.resolve("cut.npy"), Arrays.copyOf(whole, whole.length - 1));
        assertThatThrownBy(() -> Npy.open(cut)).hasMessageContaining("cut off");
        assertThatThrownBy(() -> Npy.open(Expected.scores("array-fortran.npy"))).hasMessageContaining("Fortran");
        assertThatThrownBy(() -> Npy.open(Expected.scores("array-integers.npy")))
                .hasMessageContaining("floats");
        assertThatThrownBy(() -> Npy.open(Expected.REFUSED)).hasMessageContaining("not a .npy file");
    }
}
