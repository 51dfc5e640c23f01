package dev.referent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The script in an empty checkout, on a PATH whose build tools are small fakes. CI also runs it for real. */
class LauncherTest {
    @TempDir
    Path temp;

    private Path root;
    private Path bin;

    @BeforeEach
    void checkOut() throws IOException {
        root = temp.resolve("my clone");
        bin = Files.createDirectory(temp.resolve("bin"));
        for (String folder : List.of("kafka", "src/main", "web-ui")) {
            Files.createDirectories(root.resolve(folder));
        }
        Files.createFile(root.resolve("pom.xml"));
        Files.copy(Path.of("referent"), root.resolve("referent"));
        for (String tool : List.of("dirname", "find", "sort", "xargs", "cksum", "cat", "sed", "rm", "mkdir", "tail")) {
            Files.createSymbolicLink(bin.resolve(tool), Tools.find(tool).orElseThrow());
        }
    }

    private void fake(String tool, String script) throws IOException {
        assertThat(Files.writeString(bin.resolve(tool), "#!/bin/sh\n" + script + "\n")
                        .toFile()
                        .setExecutable(true))
                .isTrue();
    }

    private String launch() throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        Tools.find("bash").orElseThrow().toString(),
                        root.resolve("referent").toString(),
                        "two words")
                .redirectErrorStream(true);
        builder.environment().clear();
        builder.environment().put("PATH", bin.toString());
        return new String(builder.start().getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }

    @Test
    void namesEachMissingToolThenBuildsOnlyWhenTheSourceChanges() throws IOException {
        assertThat(launch()).contains("Java is missing");
        fake("java", "for last; do :; done; echo \"ran [$last]\"");
        assertThat(launch()).contains("needs a JDK");
        fake("javac", "echo javac 11.0.2");
        assertThat(launch()).contains("JDK 17 or newer");
        fake("javac", "echo javac 17.0.15");
        assertThat(launch()).contains("Maven is missing");
        fake("mvn", "echo broken pom; exit 1");
        assertThat(launch()).contains("Node is missing");
        fake("node", "");
        fake("npm", "");
        assertThat(launch()).contains("broken pom", "The build failed").doesNotContain("ran [");

        fake("mvn", ": > target/launcher/referent.jar; echo \"$PWD/pom.xml\" > target/launcher/classpath");
        assertThat(launch()).contains("Building", "ran [two words]");
        assertThat(launch()).isEqualTo("ran [two words]\n");
        Files.writeString(root.resolve("src/main/New.java"), "class New {}");
        assertThat(launch()).contains("Building");
    }
}
