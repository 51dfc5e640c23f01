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

/** The script in an empty checkout and an empty release, on a PATH whose tools are small fakes. CI runs both for real. */
class LauncherTest {
    @TempDir
    Path temp;

    private Path root;
    private Path bin;

    @BeforeEach
    void installTheScript() throws IOException {
        root = Files.createDirectory(temp.resolve("my referent"));
        bin = Files.createDirectory(temp.resolve("bin"));
        Files.copy(Path.of("referent"), root.resolve("referent"));
        link("dirname", "readlink");
    }

    private void link(String... tools) throws IOException {
        for (String tool : tools) {
            Files.createSymbolicLink(bin.resolve(tool), Tools.find(tool).orElseThrow());
        }
    }

    private void checkOut() throws IOException {
        link("find", "sort", "xargs", "cksum", "cat", "sed", "rm", "mkdir", "tail");
        for (String folder : List.of("kafka", "src/launcher", "src/main", "web-ui")) {
            Files.createDirectories(root.resolve(folder));
        }
        Files.createFile(root.resolve("pom.xml"));
        Files.copy(Path.of("src/launcher/build.sh"), root.resolve("src/launcher/build.sh"));
    }

    private void unpack() throws IOException {
        Files.createFile(Files.createDirectory(root.resolve("lib")).resolve("referent.jar"));
    }

    /** A runtime that prints its arguments, each in brackets. */
    private void fakeJava(String version) throws IOException {
        fake("java", """
                if [ "$1" = -version ]; then echo 'openjdk version "VERSION" 2025-04-15' >&2; exit; fi
                printf '[%s]' "$@"
                """.replace("VERSION", version));
    }

    private void fake(String tool, String script) throws IOException {
        assertThat(Files.writeString(bin.resolve(tool), "#!/bin/sh\n" + script + "\n")
                        .toFile()
                        .setExecutable(true))
                .isTrue();
    }

    private String launch() throws IOException {
        return launch(root.resolve("referent"));
    }

    private String launch(Path script) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        Tools.find("bash").orElseThrow().toString(), script.toString(), "two words")
                .redirectErrorStream(true);
        builder.environment().clear();
        builder.environment().put("PATH", bin.toString());
        return new String(builder.start().getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }

    @Test
    void namesEachMissingToolThenBuildsOnlyWhenTheSourceChanges() throws IOException {
        checkOut();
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

    @Test
    void aReleaseRunsThroughALinkWithoutBuildToolsAndWritesNothingInItsFolder() throws IOException {
        unpack();
        fakeJava("17.0.15");
        Path link = Files.createSymbolicLink(temp.resolve("link"), Path.of("my referent/referent"));

        assertThat(launch(link))
                .startsWith("[-XX:+UseSerialGC]")
                .endsWith("[-cp][" + root + "/lib/*][dev.referent.cli.Main][two words]");
        assertThat(root.toFile().list()).containsExactlyInAnyOrder("referent", "lib");
    }

    @Test
    void aReleaseNamesAMissingJarAndAnOldJava() throws IOException {
        fakeJava("1.8.0_452");
        assertThat(launch()).contains(root + "/lib/referent.jar is missing");
        unpack();
        assertThat(launch()).contains("version 1.8.0_452", "17 or newer").doesNotContain("Main");
        fakeJava("11.0.27");
        assertThat(launch()).contains("version 11.0.27", "17 or newer").doesNotContain("Main");
        fakeJava("25");
        assertThat(launch()).contains("--enable-native-access", "Main");
    }
}
