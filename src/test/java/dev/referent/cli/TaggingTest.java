package dev.referent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.referent.Expected;
import dev.referent.base.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code tag} and {@code serve --tagger}. The expected tags are those of transformers. */
class TaggingTest {
    private static final Path TAGGER = Expected.RESOURCES.resolve("models/tiny-bert-tagger");
    private static final JsonNode EXPECTED = Expected.json(Expected.RESOURCES.resolve("expected/tasks.json"));
    private static final String TEXT = EXPECTED.at("/texts/1").asText();
    private static final String TAGS = Json.text(EXPECTED.at("/tags/1"));
    private static final List<String> RECORDS = List.of(
            Json.text(Map.of("id", "bare", "text", TEXT, "topic", "sea")),
            Json.text(Map.of(
                    "id", "gold", "text", TEXT, "mentions", List.of(Map.of("start", 4, "end", 9, "type", "JOB")))),
            Json.text(Map.of("id", "empty", "text", TEXT, "mentions", List.of())),
            "{\"text\": 7}",
            "{\"text\": \"Porto\", \"mentions\": [{\"start\": 0, \"end\": 9}]}");

    @TempDir
    Path folder;

    @Test
    void tagReplacesMentionsUnlessToldToKeepThem() throws IOException {
        Path file = Files.write(folder.resolve("in.jsonl"), RECORDS);

        Invocation replaced = Invocation.of("tag", file, "--model", TAGGER).succeeded();
        Invocation kept = Invocation.of("tag", file, "--model", TAGGER, "--keep", "--strict");

        assertThat(replaced.out().lines().map(TaggingTest::spans)).containsExactly(TAGS, TAGS, TAGS);
        assertThat(replaced.out().lines().findFirst().orElseThrow())
                .contains("\"id\":\"bare\"", "\"topic\":\"sea\"", "\"surface\"");
        assertThat(kept.out().lines().map(TaggingTest::spans)).containsExactly(TAGS, "[[4,9,\"JOB\"]]", TAGS);
        kept.failedWith(1, "in.jsonl line 4", "a string", "in.jsonl line 5", "past the text");
        Invocation.of("convert", Files.writeString(folder.resolve("out.jsonl"), replaced.out()), "--strict")
                .succeeded();
        Invocation.of("tag", file, "--model", Expected.TINY_MODEL).failedWith(1, "tiny-gpt2 cannot tag");
    }

    @Test
    void theServiceTagsOnlyWhatArrivesWithoutMentions() throws Exception {
        try (Running running = Running.with("--data", folder, "--kafka-port", 0, "--tagger", TAGGER)) {
            Api api = running.api();

            JsonNode receipt = api.send("news", RECORDS);
            JsonNode report = api.settled("news");

            assertThat(receipt.get("accepted").asInt()).isEqualTo(3);
            assertThat(report.get("sentences").asInt()).isEqualTo(3);
            assertThat(report.get("rejected").asInt()).isEqualTo(2);
            assertThat(api.get(Api.corpus("news") + "/records.jsonl")
                            .body()
                            .lines()
                            .map(line -> Api.json(line).get("id").asText() + spans(line)))
                    .containsExactlyInAnyOrder("bare" + TAGS, "gold[[4,9,\"JOB\"]]", "empty[]");
        }
    }

    private static String spans(String record) {
        return Json.text(Api.json(record)
                .get("mentions")
                .valueStream()
                .map(m -> List.of(m.get("start"), m.get("end"), m.get("type")))
                .toList());
    }
}
