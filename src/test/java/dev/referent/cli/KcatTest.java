package dev.referent.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.referent.Expected;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A client that is not ours, driven by the commands of the manual as they stand there. */
@Timeout(300)
class KcatTest {
    @TempDir
    Path folder;

    private String run(String command, Running running) throws Exception {
        ProcessBuilder shell =
                new ProcessBuilder("bash", "-o", "pipefail", "-c", command.replace("127.0.0.1:9092", running.kafka()));
        Process process = shell.directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(command).isZero();
        return out;
    }

    @Test
    void kcatProducesDeletesAndReadsByTheCommandsInTheDocs() throws Exception {
        Tools.require("A test of the documented commands", "kcat");
        List<String> commands = Files.readAllLines(Path.of("docs/service.md")).stream()
                .filter(line -> line.contains("kcat -b"))
                .toList();
        assertThat(commands).hasSize(5);
        List<String> lines = new ArrayList<>(Expected.lines(Expected.SAMPLE));
        lines.add("{\"id\": \"a1\", \"text\": \"Rome\", \"mentions\": []}");
        lines.add("no record");
        Files.write(folder.resolve("news.jsonl"), lines);

        try (Running running = Running.on(folder.resolve("data"), 0)) {
            run(commands.get(0), running);
            run(commands.get(1), running);
            running.api().settled("news");

            Expected.assertSampleScores(Api.json(run(commands.get(2), running)));
            assertThat(run(commands.get(3), running).lines().map(Api::json))
                    .hasSize(lines.stream()
                            .mapToInt(line -> line.split("\"start\"", -1).length - 1)
                            .sum())
                    .allMatch(assignment -> assignment.get("corpus").asText().equals("news"));
            assertThat(run(commands.get(4), running)).contains("reason=", "no record");
        }
    }
}
