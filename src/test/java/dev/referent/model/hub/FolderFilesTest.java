package dev.referent.model.hub;

import static dev.referent.model.hub.MockHub.WEIGHTS;
import static dev.referent.model.hub.MockHub.randomBytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.referent.base.Progress;
import dev.referent.base.UserException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FolderFilesTest {
    @TempDir
    Path root;

    private Path model(String name, byte[] weights) throws IOException {
        Path folder = Files.createDirectories(root.resolve(name));
        Files.writeString(folder.resolve("config.json"), "{}");
        Files.write(folder.resolve(WEIGHTS), weights);
        return folder;
    }

    private ModelFiles open(Object name) {
        return ModelFiles.open(
                name.toString(), Map.of("HOME", root.toString(), "HF_HUB_OFFLINE", "1"), Progress.SILENT);
    }

    @Test
    void aFolderGoesByItsOwnNameAndGivesItsFiles() throws IOException {
        Path folder = model("tuned", randomBytes(10));
        ModelFiles files = open("~/tuned/.");
        assertThat(files.name()).isEqualTo("tuned");
        assertThat(files.find(WEIGHTS)).contains(folder.resolve(WEIGHTS));
        assertThat(files.find("vocab.txt")).isEmpty();
        assertThatThrownBy(() -> files.require("vocab.txt"))
                .isInstanceOf(UserException.class)
                .hasMessageContaining("tuned has no vocab.txt");
    }

    @Test
    void aCopyWithOtherDatesAndNotesIsTheSameRevision() throws IOException {
        Path copy = model("copy", randomBytes(10));
        Files.setLastModifiedTime(copy.resolve(WEIGHTS), FileTime.fromMillis(0));
        Files.writeString(copy.resolve("README.md"), "notes");
        assertThat(open(copy).revision())
                .isEqualTo(open(model("first", randomBytes(10))).revision());
    }

    @ParameterizedTest
    @ValueSource(ints = {100_000, 20_000_000})
    void changedWeightsOfTheSameSizeAreAnotherRevision(int size) throws IOException {
        byte[] weights = randomBytes(size);
        String before = open(model("m", weights)).revision();
        Arrays.fill(weights, size / 3, size / 3 + size / 2000, (byte) 0);
        assertThat(open(model("m", weights)).revision()).isNotEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"config.json", "tokenizer.json"})
    void aChangedConfigOrTokenizerIsAnotherRevision(String file) throws IOException {
        Path folder = model("m", randomBytes(10));
        String before = open(folder).revision();
        Files.writeString(folder.resolve(file), "[]");
        assertThat(open(folder).revision()).isNotEqualTo(before);
    }

    @ParameterizedTest
    @CsvSource({
        "./nowhere, There is no folder",
        "~/a/b, There is no folder",
        "a/b/c, There is no folder",
        "'', is empty",
        "~, has no config.json",
        "~/m/config.json, is a file"
    })
    void whatIsNoModelFolderIsExplained(String name, String message) throws IOException {
        model("m", randomBytes(10));
        assertThatThrownBy(() -> open(name))
                .isExactlyInstanceOf(UserException.class)
                .hasMessageContainingAll(message, "Give the folder");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../other/config.json", "/config.json", "a/../../b", "a\\..\\b", "C:b", ""})
    void aFileNameCannotLeaveTheFolder(String file) throws IOException {
        ModelFiles files = open(model("m", randomBytes(10)));
        assertThatThrownBy(() -> files.find(file)).hasMessageContaining("not a plain path");
    }
}
