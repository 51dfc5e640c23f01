package dev.referent.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.referent.base.Progress;
import dev.referent.base.UserException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WordVectorsTest {
    private static final String WORDS = "New 1 0 \nYork 0 3 \nunused 9 9 \nU.S. 5 5 \nriver 2 2 \nSa\u0303o 7 7 \n";

    @TempDir
    Path folder;

    @Test
    void aFormIsTheMeanOfItsKnownWords() throws IOException {
        WordVectors words =
                read(plain("6 2\n" + WORDS), "New York", "New Jersey", "U.S.", "York-New,", "RIVER", "São", "Oz");

        assertThat(words.mean("New York")).containsExactly(0.5f, 1.5f);
        assertThat(words.mean("New Jersey")).containsExactly(1, 0);
        assertThat(words.mean("U.S.")).containsExactly(5, 5);
        assertThat(words.mean("York-New,")).containsExactly(0.5f, 1.5f);
        assertThat(words.mean("RIVER")).containsExactly(2, 2);
        assertThat(words.mean("São")).containsExactly(7, 7);
        assertThat(words.mean("Oz")).containsExactly(0, 0);
        assertThat(words.knows("unused")).as("only the needed words are kept").isFalse();
    }

    @Test
    void theFileMayBeGzippedOrZippedAndLackItsHeader() throws IOException {
        for (Path file : List.of(
                plain(WORDS.replace("\n", "\r\n")), gzipped(), zipped("README", "words.vec"), zipped("words.txt"))) {
            assertThat(read(file, "New").mean("New")).containsExactly(1, 0);
        }
    }

    @Test
    void aWrongLineIsNamed() throws IOException {
        assertRefused(plain("2 2\nNew 1 0\nYork 1\n"), "line 3: found 1 number after the word, and expected 2");
        assertRefused(plain("York 1 0\n\nNew 1 NaN\n"), "line 3: \"NaN\" is not a finite number");
        assertRefused(plain("{\"text\": \"Not vectors\"}\n"), "line 1:");
        assertRefused(plain("\u0016O/\f\n"), "line 1: this is not a word and its numbers");
    }

    @Test
    void aFileThatIsCutShortIsRefused() throws IOException {
        assertRefused(plain("7 2\n" + WORDS), "ends after 6 words of the 7");
        for (Path file : List.of(gzipped(), zipped("words.vec"))) {
            assertRefused(Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 40)), "damaged or cut short");
        }
    }

    @Test
    void aFileOfNoUseIsRefused() throws IOException {
        assertRefused(folder.resolve("missing.vec"), "no such file");
        assertRefused(folder, "is not a file");
        assertRefused(plain(""), "holds no word vectors");
        assertRefused(plain("neu 1 2\n"), "holds no word of any mention");
        assertRefused(zipped("a.vec", "b.vec"), "holds 2 .vec files");
    }

    private static void assertRefused(Path file, String reason) {
        assertThatThrownBy(() -> read(file, "New"))
                .isInstanceOf(UserException.class)
                .hasMessageContainingAll(file.toString(), reason);
    }

    private static WordVectors read(Path file, String... forms) {
        return WordVectors.read(file, Set.of(forms), Progress.SILENT);
    }

    private Path plain(String text) throws IOException {
        return Files.writeString(folder.resolve("words.vec"), text);
    }

    private Path gzipped() throws IOException {
        Path file = folder.resolve("words.vec.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
            out.write(WORDS.getBytes(StandardCharsets.UTF_8));
        }
        return file;
    }

    private Path zipped(String... names) throws IOException {
        Path file = Files.createTempFile(folder, "words", ".zip");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(file))) {
            for (String name : names) {
                out.putNextEntry(new ZipEntry(name));
                out.write((name.equals("README") ? "About these vectors" : WORDS).getBytes(StandardCharsets.UTF_8));
            }
        }
        return file;
    }
}
