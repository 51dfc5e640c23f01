package dev.referent.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A JVM of its own on the tests' class path, which can be killed and started again. */
final class Child implements AutoCloseable {
    private final ProcessBuilder builder;
    private final Path log;
    private Process process;
    private int logStart;

    Child(Path log, Class<?> main, Object... args) {
        this.log = log;
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx512m",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        Arrays.stream(args).map(String::valueOf).forEach(command::add);
        builder = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
    }

    /** {@code serve} with the tiny model. */
    static Child serve(Path log, Object... flags) {
        Child child = new Child(
                log,
                Main.class,
                Stream.concat(Stream.of("serve"), Arrays.stream(flags)).toArray());
        child.builder.environment().putAll(Running.DEFAULTS);
        return child;
    }

    Child start() throws IOException {
        logStart = Files.exists(log) ? log().length() : 0;
        process = builder.start();
        return this;
    }

    Child awaitRunning() {
        await().atMost(Api.PATIENCE)
                .failFast(() -> assertThat(process.isAlive()).as(log()).isTrue())
                .until(() -> log().indexOf("Running as", logStart) >= 0);
        return this;
    }

    /** All that it has printed, in every life. */
    String log() throws IOException {
        return new String(Files.readAllBytes(log), UTF_8);
    }

    /** SIGKILL, to a process that must not have ended by itself. */
    void kill() throws Exception {
        assertThat(process.isAlive()).as(log()).isTrue();
        process.destroyForcibly().waitFor();
    }

    /** SIGTERM. Returns the exit status. */
    int terminate() throws Exception {
        process.destroy();
        assertThat(process.waitFor(1, TimeUnit.MINUTES)).as(log()).isTrue();
        return process.exitValue();
    }

    @Override
    public void close() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
    }
}
