package dev.referent.consistency;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.referent.base.UserException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TemplatesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16"})
    void linesServeEveryType(String charset) throws IOException {
        Templates templates = read("[X] est né à \r\n\r\n# LAMA's\r\n[X] works for [Y] .\r\n", charset);
        assertThat(templates.of("PER")).containsExactly("[X] est né à", "[X] works for");
        assertThat(templates.of(null)).isEqualTo(templates.of("PER"));
    }

    @Test
    void anotherCodePageIsRefusedAndNotMisread() {
        assertThatThrownBy(() -> read("[X] is\n[X] est né à", "windows-1252"))
                .isInstanceOf(UserException.class)
                .hasMessageContainingAll("templates.txt line 2", "Save it as UTF-8");
    }

    @Test
    void anObjectReplacesOnlyTheTypesThatItNames() throws IOException {
        Templates templates = read("\uFEFF{\"Person\": \"[X] plays\", \"DRUG\": [\"[X] treats\",],}", "UTF-8");
        assertThat(templates.of("PER")).containsExactly("[X] plays");
        assertThat(templates.of("drug")).containsExactly("[X] treats");
        assertThat(templates.of("GPE")).contains("[X] is located in");
        assertThat(templates.of("ORG")).containsExactly("[X] was founded in", "The headquarter of [X] is in");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"default\": [\"[X] is\"]}", "[\"[X] is\"]", "[X] is"})
    void aDefaultReplacesAllTheBuiltInOnes(String text) throws IOException {
        assertThat(read(text, "UTF-8").of("LOC")).containsExactly("[X] is");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                   | has no template
            X was born in                        | line 1: "X was born in" has no [X]
            [Y] is the capital of [X]            | before its [Y]
            {"PER": []}                          | "PER": give a list
            {"PER": [1]}                         | give a list
            {"PER": "[X] a", "person": "[X] b"}  | the same type
            {"PER": "[X] a"} {"LOC": "[X] b"}    | the JSON is not valid
            """)
    void aFileThatCannotBeUsedIsRefusedWithThePlace(String text, String message) {
        assertThatThrownBy(() -> read(text, "UTF-8"))
                .isInstanceOf(UserException.class)
                .hasMessageContainingAll("templates.txt", message);
    }

    private Templates read(String text, String charset) throws IOException {
        return Templates.read(Files.writeString(folder.resolve("templates.txt"), text, Charset.forName(charset)));
    }
}
