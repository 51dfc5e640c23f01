package dev.referent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.referent.Expected;
import dev.referent.base.Json;
import dev.referent.stream.PublishedStudies;
import dev.referent.stream.kafka.Topics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** What the three commands find with a tiny model: on its own page, over the routes, and in the dashboard. */
@ExtendWith(SharedService.class)
@Timeout(300)
class StudiesTest {
    private static final String ROUTE = "/api/studies";
    private static final String MARKUP = "</script><u>";

    @TempDir
    static Path folder;

    private static Running running;
    private static Api api;

    @BeforeAll
    static void publish(Running shared) throws IOException {
        running = shared;
        api = shared.api();
        Path file = Files.write(
                folder.resolve("towns.jsonl"),
                IntStream.range(0, 200).mapToObj(StudiesTest::record).toList());
        Path model = Expected.RESOURCES.resolve("models/tiny-distilbert");
        run("finetune", file, model, "--scratch --seeds 2 --epochs 6 --patience 9 --learning-rate 5e-3 --max-train 96");
        run("probe", file, folder.resolve("finetune"), "--seeds 2");
        run("substitute", file, folder.resolve("finetune"), "");
    }

    /** Only the name tells the topic, so that another name flips the label. */
    private static String record(int number) {
        String name = List.of("Washington", "Georgia").get(number % 2);
        ObjectNode record = Json.MAPPER
                .createObjectNode()
                .put("text", name + " is " + MARKUP + " " + number / 2)
                .put("topic", MARKUP + name);
        record.putArray("mentions")
                .addObject()
                .put("start", 0)
                .put("end", name.length())
                .put("type", "LOC");
        return record.toString();
    }

    private static void run(String kind, Path file, Path model, String flags) {
        List<Object> arguments = new ArrayList<>(
                List.of(kind, file, "--model", model, "--out", folder.resolve(kind), "--publish", api.url()));
        Stream.of(flags.split(" ")).filter(flag -> !flag.isEmpty()).forEach(arguments::add);
        Invocation.of(arguments.toArray()).succeeded();
    }

    private static ObjectNode result(String kind) {
        return (ObjectNode) Expected.json(folder.resolve(kind).resolve(kind + ".json"));
    }

    private static String post(JsonNode study) throws Exception {
        return Api.ok(api.call("POST", ROUTE, study.toString())).get("id").asText();
    }

    private static List<String> ids(Api from) throws Exception {
        return from.read(ROUTE).get("studies").findValuesAsText("id");
    }

    private static String refusal(int status, String kind, Consumer<ObjectNode> change) {
        ObjectNode study = result(kind);
        change.accept(study);
        return Api.error(status, () -> api.call("POST", ROUTE, study.toString()));
    }

    @Test
    void aWebProcessThatStartsLaterGivesBackEveryStudyAndSeesNewOnesAtOnce() throws Exception {
        try (Running other = Running.with("--bootstrap-servers", running.kafka(), "--roles", "web")) {
            List<JsonNode> studies = new ArrayList<>();
            for (String id : ids(other.api())) {
                studies.add(other.api().read(ROUTE + "/" + id));
            }
            assertThat(studies).contains(result("finetune"), result("probe"), result("substitute"));

            String id = post(result("probe").put("corpus", "later"));
            JsonNode newest = other.api().read(ROUTE).at("/studies/0");
            assertThat(newest.get("id").asText()).isEqualTo(id);
            assertThat(newest.get("corpus").asText()).isEqualTo("later");
            assertThat(newest.findValuesAsText("training")).containsExactly("from-scratch", "random");
        }
    }

    @Test
    void aResultThatIsSentAgainIsListedOnceAndATombstoneRemovesIt() throws Exception {
        ObjectNode study = result("finetune").put("corpus", "twice");
        String id = post(study);
        study.withObjectProperty("provenance").put("created", "2030-01-01T00:00:00Z");
        assertThat(post(study)).isEqualTo(id);
        assertThat(ids(api)).containsOnlyOnce(id);
        assertThat(api.read(ROUTE + "/" + id)).isEqualTo(study);

        try (Producer<String, byte[]> producer =
                running.service().pipeline().cluster().producer()) {
            producer.send(new ProducerRecord<>(Topics.DEFAULT.studies(), "stray", new byte[] {'{'}))
                    .get();
            producer.send(new ProducerRecord<>(Topics.DEFAULT.studies(), id, null))
                    .get();
        }
        assertThat(ids(api)).isNotEmpty().doesNotContain(id, "stray");
        assertThat(Api.error(404, () -> api.get(ROUTE + "/" + id))).contains(id);
    }

    @Test
    void aWrongStudyIsRefusedWithItsPlace() throws Exception {
        List<String> before = ids(api);
        assertThat(Api.error(400, () -> api.call("POST", ROUTE, "{"))).contains("not valid JSON");
        assertThat(Api.error(400, () -> api.call("POST", ROUTE, ""))).contains("must be a JSON object");
        assertThat(refusal(400, "finetune", study -> study.withObject("/loss").put("value", "0.5")))
                .contains("/loss/value: string found, number expected");
        assertThat(ids(api)).isEqualTo(before);
    }

    @Test
    void theBrokersLimitAppliesAfterCompression() throws Exception {
        ObjectNode large = result("probe").put("remark", "A long article. ".repeat(200_000));
        assertThat(api.read(ROUTE + "/" + post(large))).isEqualTo(large);

        byte[] noise = new byte[1_200_000];
        new Random(1).nextBytes(noise);
        assertThat(refusal(
                        413,
                        "probe",
                        study -> study.put("remark", Base64.getEncoder().encodeToString(noise))))
                .contains("max.message.bytes");
        assertThat(refusal(413, "probe", study -> study.put("remark", " ".repeat(PublishedStudies.MOST_BYTES))))
                .contains("over the limit");
    }

    @Test
    void eachKindIsDrawnInItsOwnFileAndInTheDashboardAndUsersTextStaysText() throws Exception {
        try (Browser browser = Browser.start()) {
            for (String kind : List.of("finetune", "probe", "substitute")) {
                browser.driver()
                        .get(folder.resolve(kind)
                                .resolve(kind + ".html")
                                .toUri()
                                .toString());
                assertDrawn(browser, result(kind));
                browser.driver().get(api.url() + "/#view=studies&study=" + post(result(kind)));
                assertDrawn(browser, result(kind));
            }

            String id = post(result("finetune").put("corpus", MARKUP));
            browser.click("a[href$='study=" + id + "']");
            assertDrawn(browser, result("finetune"));
            assertThat(browser.texts("study").get(0)).contains(MARKUP);
        }
    }

    private static String score(JsonNode value) {
        return String.format(Locale.ROOT, "%.3f", value.asDouble());
    }

    private static void assertDrawn(Browser browser, JsonNode study) {
        Browser.eventually(() -> {
            String finding = browser.texts("finding").get(0);
            JsonNode model = study.at("/models/0");
            switch (study.get("kind").asText()) {
                case "finetune" -> {
                    assertThat(finding).contains("accuracy is " + score(study.at("/accuracy/value")));
                    assertThat(browser.count("#curves svg.plot")).isEqualTo(3);
                    assertThat(browser.texts("seed")).hasSize(2);
                }
                case "probe" -> {
                    JsonNode best =
                            model.get("layers").get(model.get("bestLayer").asInt());
                    assertThat(finding).contains("F1 of " + score(best.at("/f1/value")));
                    assertThat(browser.count("#figure-2 circle"))
                            .isEqualTo(2 * model.get("layers").size());
                }
                default -> {
                    assertThat(finding).contains("from " + score(model.at("/conditions/0/accuracy/value")));
                    assertThat(browser.count("#figure-1 circle")).isEqualTo(2 * 6);
                    assertThat(browser.texts("test")).hasSize(model.get("tests").size());
                    assertThat(browser.texts("correlation")).hasSize(2);
                    assertThat(browser.texts("flip").get(0)).contains("is " + MARKUP, MARKUP + "Georgia");
                    assertThat(List.of(
                                    browser.find("#flips li del").getText(),
                                    browser.find("#flips li mark").getText()))
                            .containsExactlyInAnyOrder("Washington", "Georgia");
                }
            }
        });
        assertThat(browser.count("u")).isZero();
    }
}
