package dev.referent.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.referent.Expected;
import dev.referent.base.Hashes;
import dev.referent.export.Page;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The routes that only read, on the settled sample. Counts are checked against the file itself. */
@Timeout(300)
@ExtendWith(SharedService.class)
class RoutesTest {
    private static final List<String> SAMPLE = Expected.lines(Expected.SAMPLE);
    private static final String ROOT = Api.corpus("read");
    private static final String STATE = "Georgia (U.S. state)";
    private static final JsonNode REFERENCE = Expected.json(Expected.scores("sample-tiny-gpt2.json"));

    private record Given(String id, int start, String form, String entity, String text) {}

    private static Api api;
    private static List<Given> scored;

    @BeforeAll
    static void send(Running running) throws Exception {
        api = running.api();
        api.send("read", SAMPLE);
        List<Given> all = new ArrayList<>();
        for (String line : SAMPLE) {
            JsonNode record = Api.json(line);
            record.get("mentions")
                    .forEach(mention -> all.add(new Given(
                            record.get("id").asText(),
                            mention.get("start").asInt(),
                            mention.get("surface").asText(),
                            mention.path("entity").asText(""),
                            record.get("text").asText())));
        }
        Map<String, Long> sizes = all.stream().collect(groupingBy(Given::entity, counting()));
        scored = all.stream()
                .filter(given -> !given.entity().isEmpty() && sizes.get(given.entity()) >= 5)
                .toList();
        api.settled("read");
    }

    private static JsonNode read(String route) throws Exception {
        return api.read(ROOT + route);
    }

    private static List<JsonNode> everyMention(String query) throws Exception {
        List<JsonNode> mentions = new ArrayList<>();
        JsonNode page;
        do {
            page = read("/mentions?limit=500&offset=" + mentions.size() + query);
            page.get("mentions").forEach(mentions::add);
        } while (!page.get("mentions").isEmpty());
        assertThat(page.get("total").asInt()).isEqualTo(mentions.size());
        return mentions;
    }

    private static Given given(JsonNode marked) {
        String form = marked.get("mention").asText();
        return new Given(
                marked.get("id").asText(),
                marked.get("start").asInt(),
                form,
                marked.get("entity").asText(),
                marked.get("before").asText() + form + marked.get("after").asText());
    }

    private static Map<String, Long> counts(JsonNode rows, String key) {
        return rows.valueStream()
                .collect(toMap(
                        row -> row.get(key).asText(), row -> row.get("mentions").asLong()));
    }

    private static Map<String, Long> countBy(List<JsonNode> rows, String key) {
        return rows.stream().collect(groupingBy(row -> row.get(key).asText(), counting()));
    }

    private static boolean is(JsonNode row, String key, String value) {
        return row.get(key).asText().equals(value);
    }

    @Test
    void theMentionsAreThoseOfTheFileAndTheirAssignmentsGiveTheReferencesHeldOutF1() throws Exception {
        List<JsonNode> mentions = everyMention("&layer=2");
        assertThat(mentions.stream().map(RoutesTest::given)).containsExactlyInAnyOrderElementsOf(scored);

        List<JsonNode> wrong = mentions.stream()
                .filter(m -> !m.get("entity").equals(m.get("assigned")))
                .toList();
        double right = mentions.size() - wrong.size();
        double pure = mentions.stream().collect(groupingBy(m -> m.get("assigned"))).values().stream()
                .mapToLong(cluster -> Collections.max(countBy(cluster, "entity").values()))
                .sum();
        assertThat(2 * right * pure / (right + pure) / mentions.size())
                .isCloseTo(REFERENCE.at("/layers/2/heldOutF1").asDouble(), within(0.002));
        assertThat(everyMention("&layer=2&wrong=true")).isEqualTo(wrong);
        assertThat(everyMention("&layer=2&wrong=true&form=Georgia&entity=" + Api.encode(STATE)))
                .isNotEmpty()
                .isEqualTo(wrong.stream()
                        .filter(m -> is(m, "mention", "Georgia") && is(m, "entity", STATE))
                        .toList());
    }

    @Test
    void theTablesCountWhatTheFileHoldsAtTheBestLayer() throws Exception {
        JsonNode entities = read("/entities");
        assertThat(entities.get("layer").asInt())
                .isEqualTo(IntStream.range(0, 4)
                        .boxed()
                        .max(Comparator.comparingDouble(
                                l -> REFERENCE.at("/layers/" + l + "/heldOutF1").asDouble()))
                        .orElseThrow());
        assertThat(counts(entities.get("entities"), "entity"))
                .isEqualTo(scored.stream().collect(groupingBy(Given::entity, counting())));

        JsonNode forms = read("/forms").get("forms");
        assertThat(counts(forms, "form")).isEqualTo(scored.stream().collect(groupingBy(Given::form, counting())));
        JsonNode georgia = forms.valueStream()
                .filter(f -> is(f, "form", "Georgia"))
                .findAny()
                .orElseThrow();
        List<JsonNode> mentions = everyMention("&form=Georgia");
        double p = (double) countBy(mentions, "entity").get(STATE) / mentions.size();
        assertThat(georgia.get("entities").asInt()).isEqualTo(2);
        assertThat(georgia.get("ambiguity").asDouble())
                .isCloseTo(-p * Math.log(p) - (1 - p) * Math.log(1 - p), within(1e-9));
        assertThat(georgia.get("heldOutAccuracy").asDouble())
                .isCloseTo(
                        1 - everyMention("&form=Georgia&wrong=true").size() / (double) mentions.size(), within(1e-9));
    }

    @Test
    void anEntitysPageHasItsFormsAndItsConfusionsBothWays() throws Exception {
        JsonNode page = read("/entity?layer=2&id=" + Api.encode(STATE));
        List<JsonNode> wrong = everyMention("&layer=2&wrong=true");
        assertThat(page.get("name").asText()).isEqualTo("Georgia");
        assertThat(page.get("type").asText()).isEqualTo("LOC");
        assertThat(counts(page.get("forms"), "form"))
                .isEqualTo(scored.stream()
                        .filter(given -> given.entity().equals(STATE))
                        .collect(groupingBy(Given::form, counting())));
        assertThat(counts(page.get("takenFor"), "entity"))
                .isNotEmpty()
                .isEqualTo(countBy(
                        wrong.stream().filter(m -> is(m, "entity", STATE)).toList(), "assigned"));
        assertThat(counts(page.get("takenFrom"), "entity"))
                .isNotEmpty()
                .isEqualTo(countBy(
                        wrong.stream().filter(m -> is(m, "assigned", STATE)).toList(), "entity"));

        JsonNode row = read("/entities?layer=2")
                .get("entities")
                .valueStream()
                .filter(entity -> is(entity, "entity", STATE))
                .findAny()
                .orElseThrow();
        assertThat(row.get("confusedWith")).isEqualTo(page.at("/takenFor/0/entity"));
        assertThat(page.get("layers")).hasSize(4);
        assertThat(page.at("/layers/2/heldOutF1")).isEqualTo(row.get("heldOutF1"));
    }

    @Test
    void theMapShowsTheSameSampleAtEveryLayerAndInBothSpaces() throws Exception {
        JsonNode first = read("/map?form=Georgia&limit=10&layer=1");
        JsonNode second = read("/map?form=Georgia&limit=10&layer=3&space=full");
        List<Given> georgias =
                scored.stream().filter(given -> given.form().equals("Georgia")).toList();
        assertThat(first.get("total").asInt()).isEqualTo(georgias.size());
        assertThat(first.get("points").valueStream().map(RoutesTest::given))
                .hasSize(10)
                .isSubsetOf(georgias)
                .isEqualTo(second.get("points")
                        .valueStream()
                        .map(RoutesTest::given)
                        .toList());
        assertThat(first.at("/points/0/vector"))
                .hasSize(20)
                .isNotEqualTo(read("/map?form=Georgia&limit=10&layer=3").at("/points/0/vector"));
        assertThat(second.at("/points/0/vector")).hasSize(10);

        String other = scored.get(scored.size() - 1).entity();
        assertThat(read("/map?entity=" + Api.encode(STATE) + "&entity=" + Api.encode(other))
                        .findValuesAsText("entity"))
                .containsOnly(STATE, other);
        assertThat(read("/map?form=nothing&space=full").get("points")).isEmpty();
        assertThat(read("/map?form=nothing").get("points")).isEmpty();
    }

    @Test
    void theOverviewAndTheDownloadedReportAreThoseOfAnalyzeOnTheDownloadedRecords(@TempDir Path folder)
            throws Exception {
        String records = api.get(ROOT + "/records.jsonl").body();
        Path file = Files.writeString(folder.resolve("read.jsonl"), records);
        Invocation.of("analyze", file, "--model", Expected.TINY_MODEL, "--out", folder.resolve("out"))
                .succeeded();
        JsonNode analyzed = Expected.json(folder.resolve("out/report.json"));
        Expected.assertSampleScores(analyzed);

        JsonNode overview = read("/overview");
        assertThat(overview.get("current").asBoolean()).isTrue();
        assertThat(overview.get("mentions").asInt()).isEqualTo(scored.size());
        assertThat(overview.at("/advice/text")).isNotEmpty().isEqualTo(analyzed.at("/advice/text"));
        assertThat(overview.get("baselines").findValues("heldOutF1"))
                .hasSize(3)
                .isEqualTo(analyzed.get("baselines").findValues("heldOutF1"));

        JsonNode downloaded = read("/report?download=true");
        Expected.assertSampleScores(downloaded);
        assertThat(downloaded.at("/models/0/hardestForms"))
                .isNotEmpty()
                .hasSameSizeAs(analyzed.at("/models/0/hardestForms"));
        assertThat(downloaded.at("/provenance/sha256").asText()).isEqualTo(Hashes.hex(records.getBytes(UTF_8), 64));
    }

    @Test
    void anOverviewCatchesUpWithNewScores() throws Exception {
        api.send("growing", SAMPLE.subList(0, 100));
        int before = api.settled("growing").get("mentions").asInt();
        String overview = Api.corpus("growing") + "/overview";
        assertThat(api.read(overview).get("mentions").asInt()).isEqualTo(before);
        api.send("growing", SAMPLE.subList(100, 200));
        int after = api.settled("growing").get("mentions").asInt();

        JsonNode last = api.read(overview);
        assertThat(last.get("mentions").asInt()).isEqualTo(before).isLessThan(after);
        assertThat(last.get("current").asBoolean()).isFalse();
        JsonNode next = await().atMost(Api.PATIENCE)
                .until(() -> api.read(overview), answer -> answer.get("current").asBoolean());
        assertThat(next.get("mentions").asInt()).isEqualTo(after);
    }

    @Test
    void namesAndTextStayTextInQueriesFileNamesAndThePage() throws Exception {
        String name = "../é \"x\";</script>";
        String entity = "a;b&c=+%/</script><!--";
        api.send(
                name,
                SAMPLE.subList(0, 60).stream()
                        .map(line -> line.replace(STATE, entity))
                        .toList());
        api.settled(name);
        assertThat(api.read(Api.corpus(name) + "/entity?id="
                                + Api.encode(entity).replace("%3B", ";"))
                        .get("entity")
                        .asText())
                .isEqualTo(entity);
        assertThat(api.get(Api.corpus(name) + "/records.jsonl").headers().firstValue("Content-Disposition"))
                .contains("attachment; filename=\"_-x-script.jsonl\"; filename*=UTF-8''%C3%A9-x-script.jsonl");

        assumeTrue(Page.bundled().isPresent(), "built without the web pages");
        String page = api.get(Api.corpus(name) + "/report.html").body();
        String data = page.split("<script id=\"report-data\" type=\"application/json\">", -1)[1];
        JsonNode report = Api.json(data.substring(0, data.indexOf('<')));
        assertThat(report.get("corpus").asText()).isEqualTo(name);
        assertThat(report.findValuesAsText("entity")).contains(entity);
    }

    @Test
    void aWrongParameterIsNamed() throws Exception {
        Map.of(
                        "/entities?layer=9", "?layer= with one of [0, 1, 2, 3], not \"9\"",
                        "/forms?layer=1&layer=2", "?layer= only once",
                        "/entity", "?id=",
                        "/mentions?limit=1001", "?limit= with a whole number from 0 to 1000",
                        "/mentions?offset=-1", "?offset=",
                        "/mentions?offset=99999999999", "?offset=",
                        "/mentions?wrong=yes", "?wrong= with one of [false, true]",
                        "/map?space=umap", "?space= with one of [lda, full]")
                .forEach((route, cause) ->
                        assertThat(Api.error(400, () -> api.get(ROOT + route))).contains(cause));
        assertThat(Api.error(404, () -> api.get(ROOT + "/entity?id=nobody"))).contains("\"nobody\" is not scored");
    }

    @Test
    void aCorpusWithoutScoresSaysSoAndCanStillBeDownloaded() throws Exception {
        api.send("tiny", SAMPLE.subList(0, 1));
        api.settled("tiny");
        String root = Api.corpus("tiny");
        assertThat(Api.error(404, () -> api.get(root + "/entities"))).contains("no scores yet");
        assertThat(api.read(root + "/overview").get("baselines")).isEmpty();
        assertThat(api.read(root + "/report?download=true").at("/warnings/0").asText())
                .startsWith("No scores");
        assertThat(api.get(root + "/records.jsonl").body().lines()).hasSize(1);
    }

    @Test
    void aLargeAnswerIsCompressedAndNoPageMayReachAnotherHost() throws Exception {
        HttpResponse<InputStream> response = Api.HTTP.send(
                HttpRequest.newBuilder(URI.create(api.url() + ROOT + "/forms"))
                        .header("Accept-Encoding", "gzip, deflate, br, zstd")
                        .build(),
                HttpResponse.BodyHandlers.ofInputStream());
        assertThat(response.headers().firstValue("Content-Encoding")).contains("gzip");
        try (InputStream body = new GZIPInputStream(response.body())) {
            assertThat(Api.json(new String(body.readAllBytes(), UTF_8))).isEqualTo(read("/forms"));
        }
        assertThat(api.get("/").headers().firstValue("Content-Security-Policy").orElseThrow())
                .contains("default-src 'none'", "connect-src 'self';", "worker-src 'self';");
    }
}
