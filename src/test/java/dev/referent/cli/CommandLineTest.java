package dev.referent.cli;

import static dev.referent.Expected.TINY_MODEL;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.referent.Expected;
import dev.referent.base.Json;
import dev.referent.stream.kafka.Ports;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class CommandLineTest {
    private static final String ROME = "{\"text\":\"Rome\",\"mentions\":[{\"start\":0,\"end\":4,\"entity\":\"Rome\"}]";

    @TempDir
    Path folder;

    private Path out() {
        return folder.resolve("out");
    }

    private Invocation analyze(List<String> lines, String... flags) throws IOException {
        List<Object> args =
                new ArrayList<>(List.of("analyze", Files.write(folder.resolve("in.jsonl"), lines), "--out", out()));
        args.addAll(List.of(flags));
        return Invocation.of(args.toArray());
    }

    @Test
    void badLinesAreListedTheRestIsScoredAndTheSavedVectorsScoreTheSame() throws IOException {
        List<String> lines = new ArrayList<>(Expected.lines(Expected.SAMPLE));
        List<String> bad = Expected.lines(Expected.REFUSED);
        for (int i = 0; i < bad.size(); i++) {
            lines.add(100 * i, bad.get(i));
        }
        Invocation run = analyze(lines, "--model", TINY_MODEL, "--save-vectors").succeeded();

        JsonNode report = Expected.json(out().resolve("report.json"));
        Expected.assertSampleScores(report);
        assertThat(report.get("corpus").asText()).isEqualTo("in");
        assertThat(report.get("settled").asBoolean()).isTrue();
        assertThat(report.get("rejected").asInt()).isEqualTo(bad.size());
        List<String> rejected = Expected.lines(out().resolve("rejected.jsonl"));
        assertThat(rejected).hasSameSizeAs(bad);
        for (int i = 0; i < bad.size(); i++) {
            JsonNode entry = Json.MAPPER.readTree(rejected.get(i));
            assertThat(entry.get("line").asInt()).isEqualTo(100 * i + 1);
            assertThat(entry.get("reason").asText()).contains(Expected.CAUSES.get(i));
            assertThat(entry.get("record").asText()).isEqualTo(bad.get(i));
            assertThat(run.err())
                    .contains("in.jsonl line " + (100 * i + 1) + ": "
                            + entry.get("reason").asText());
        }
        assertThat(out()).isDirectoryNotContaining("glob:**/.*");

        Path again = folder.resolve("again");
        Path vectors = out().resolve("vectors.npy");
        Invocation.of("analyze", out().resolve("records.jsonl"), "--vectors", vectors, "--out", again)
                .succeeded();
        Expected.assertSameScores(Expected.json(again.resolve("report.json")), report, 1e-12);
        analyze(List.of(ROME + "}"), "--vectors", vectors.toString()).failedWith(1, "1,123 rows", "1 mention");
    }

    @Test
    void oneEntityGivesAReasonAndStrictFailsOnARefusal() throws IOException {
        List<String> lines = List.of(ROME + ",\"id\":1,\"corpus\":\"a\"}", ROME + ",\"id\":1,\"corpus\":\"b\"}", "{");
        Invocation run = analyze(lines, "--model", TINY_MODEL, "--min-mentions", "1", "--strict");
        run.failedWith(1, "Refused 1 record", "names 2 corpora");
        assertThat(run.out()).contains("Scores need two entities");
        JsonNode report = Expected.json(out().resolve("report.json"));
        assertThat(report.get("sentences").asInt()).isEqualTo(2);
        assertThat(report.get("layers")).isEmpty();
    }

    @Test
    void aFileThatIsMissingEmptyOrAllWrongSaysSo() throws IOException {
        Invocation.of("analyze", folder.resolve("nope"), "--out", out()).failedWith(1, "no such file");
        Invocation.of("analyze", folder, "--out", out()).failedWith(1, "holds no records");
        analyze(List.of("", " ")).failedWith(1, "in.jsonl holds no records");
        analyze(List.of("a,b"))
                .failedWith(1, "in.jsonl line 1: the file is in no format", "No record of in.jsonl is usable");
    }

    @Test
    void aMissingModelIsNamed() throws IOException {
        analyze(List.of(ROME + "}"), "--model", folder.resolve("no-model").toString())
                .failedWith(1, "no-model");
    }

    @Test
    void aPortInUseIsNamedWithItsFlag() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getByName(Ports.LOOPBACK))) {
            int port = taken.getLocalPort();
            Invocation.of("demo", "--port", port).failedWith(1, "Port " + port + " is in use", "--port");
            Invocation.of("serve", "--roles", "aggregator", "--data", folder, "--kafka-port", port)
                    .failedWith(1, "Port " + port + " is in use", "--kafka-port");
        }
    }

    @Test
    void ingestWithoutAServiceSaysHowToStartOne() {
        Invocation.of("ingest", Expected.SAMPLE, "--url", "127.0.0.1:" + Ports.anyFree())
                .failedWith(1, "./referent serve");
    }

    @Test
    void aWrongCallExitsWithTwo() {
        Invocation.of().failedWith(2, "demo", "analyze");
        Invocation.of("analyse").failedWith(2, "analyze");
        Invocation.of("analyze", "f", "--layers", "8-4").failedWith(2, "--layers", "0,6,12");
        Invocation.of("analyze", "f", "--dimensions", "0").failedWith(2, "--dimensions", "1 or more");
        Invocation.of("serve", "--roles", "cook").failedWith(2, "--roles", "encoder");
    }
}
