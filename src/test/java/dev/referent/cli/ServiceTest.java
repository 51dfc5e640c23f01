package dev.referent.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.referent.Expected;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The whole pipeline on a real broker. Each test has a corpus of its own. */
@Timeout(300)
class ServiceTest {
    private static final List<String> SAMPLE = Expected.lines(Expected.SAMPLE);

    @TempDir
    static Path data;

    private static Running running;
    private static Api api;

    @BeforeAll
    static void start() {
        running = Running.on(data, 0);
        api = running.api();
    }

    @AfterAll
    static void stop() {
        running.close();
    }

    private static String inCorpus(String corpus, String line) {
        return "{\"corpus\":\"" + corpus + "\"," + line.substring(1);
    }

    private static KafkaProducer<String, String> plainProducer(Map<String, Object> extra) {
        Map<String, Object> settings = new HashMap<>(extra);
        settings.put("bootstrap.servers", running.kafka());
        return new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
    }

    private static List<ConsumerRecord<String, String>> deadLetters(String corpus) {
        List<ConsumerRecord<String, String>> letters = new ArrayList<>();
        List<TopicPartition> topic = List.of(new TopicPartition("referent.dead-letters", 0));
        try (KafkaConsumer<String, String> consumer = new KafkaConsumer<>(
                Map.of("bootstrap.servers", running.kafka()), new StringDeserializer(), new StringDeserializer())) {
            consumer.assign(topic);
            consumer.seekToBeginning(topic);
            while (consumer.position(topic.get(0)) < consumer.endOffsets(topic).get(topic.get(0))) {
                consumer.poll(Duration.ofMillis(200)).forEach(letters::add);
            }
        }
        return letters.stream()
                .filter(letter -> header(letter, "corpus").equals(corpus))
                .toList();
    }

    private static String header(ConsumerRecord<?, ?> record, String name) {
        return new String(record.headers().lastHeader(name).value(), UTF_8);
    }

    @Test
    void aWebSocketClientSeesTheScoresMoveAndSettleOnTheReferences() throws Exception {
        List<JsonNode> messages = api.listen();
        await().atMost(Api.PATIENCE).until(() -> !messages.isEmpty());
        assertThat(messages.get(0).get("type").asText()).isEqualTo("snapshot");

        int first = 420; // over half, so that the rest does not outgrow its projection
        api.send("watched", SAMPLE.subList(0, first));
        assertThat(awaitOnSocket(messages, first).get("layers")).hasSize(4);
        api.send("watched", SAMPLE.subList(first, SAMPLE.size()));
        JsonNode report = awaitOnSocket(messages, SAMPLE.size());

        Expected.assertSampleScores(report);
        assertThat(report.get("live"))
                .hasSize(4)
                .allMatch(live -> live.get("mentions").asInt() > 300);
        assertThat(report.get("history")).isNotEmpty();
        assertThat(messages)
                .anyMatch(m -> m.at("/status/runs/0/sentencesPerSecond").asDouble() > 0);
    }

    private static JsonNode awaitOnSocket(List<JsonNode> messages, int sentences) {
        return await().atMost(Api.PATIENCE)
                .until(
                        () -> messages.stream()
                                .map(message -> message.path("report"))
                                .filter(report -> report.path("corpus").asText().equals("watched")
                                        && report.get("settled").asBoolean()
                                        && report.get("sentences").asInt() == sentences)
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
    }

    @Test
    void shuffledAndSentTwiceByIngestSettlesToTheSameScores(@TempDir Path folder) throws Exception {
        List<String> lines = new ArrayList<>(SAMPLE);
        Collections.shuffle(lines, new Random(1));
        Path file = Files.write(folder.resolve("twice.jsonl"), lines);
        assertThat(Invocation.of("ingest", file, "--url", api.url()).succeeded().out())
                .contains("Sent 739 records");
        Invocation.of("ingest", Expected.SAMPLE, "--corpus", "twice", "--bootstrap-servers", running.kafka())
                .succeeded();
        Expected.assertSampleScores(api.settled("twice"));
    }

    @Test
    void wrongLabelsThatAreCorrectedSettleToTheSameScores() throws Exception {
        Random random = new Random(2);
        List<String> wrong = new ArrayList<>();
        for (String line : SAMPLE) {
            JsonNode record = Api.json(line);
            if (random.nextBoolean()) {
                ((ObjectNode) record.at("/mentions/0")).put("entity", "wrong " + random.nextInt(20));
            }
            wrong.add(record.toString());
        }
        api.send("corrected", wrong);
        assertThat(api.settled("corrected").findValues("f1").get(0).asDouble())
                .isLessThan(Expected.json(Expected.scores("sample-tiny-gpt2.json"))
                                .at("/layers/0/f1")
                                .asDouble()
                        - 0.05);
        api.send("corrected", SAMPLE);
        // A correction that is refused leaves the record as it was.
        api.send("corrected", List.of(SAMPLE.get(0).replace("\"text\"", "\"txet\"")));
        Expected.assertSampleScores(api.settled("corrected"));
    }

    @Test
    void aPlainProducerGetsTheSameScoresAndItsRefusalsGetAPlace() throws Exception {
        String bad = inCorpus("plain", Expected.lines(Expected.REFUSED).get(0));
        RecordMetadata place;
        try (KafkaProducer<String, String> producer = plainProducer(Map.of())) {
            place = producer.send(new ProducerRecord<>("referent.sentences", bad))
                    .get();
            producer.send(new ProducerRecord<>("referent.sentences", null));
            SAMPLE.forEach(line -> producer.send(new ProducerRecord<>("referent.sentences", inCorpus("plain", line))));
        }
        JsonNode report = api.settled("plain");
        Expected.assertSampleScores(report);
        assertThat(report.at("/refusals/0/place").asText())
                .isEqualTo("referent.sentences partition " + place.partition() + " offset " + place.offset());
        assertThat(deadLetters("plain")).singleElement().satisfies(letter -> {
            assertThat(letter.value()).isEqualTo(bad);
            assertThat(header(letter, "topic")).isEqualTo("referent.sentences");
            assertThat(header(letter, "partition")).isEqualTo(Integer.toString(place.partition()));
            assertThat(header(letter, "offset")).isEqualTo(Long.toString(place.offset()));
        });
        assertThat(api.settled("default").at("/refusals/0/reason").asText()).isEqualTo("the record is empty");
    }

    @Test
    void aTransactionsMarkerDoesNotKeepTheStreamFromSettlingAndAnAbortedRecordIsNotRead() {
        try (KafkaProducer<String, String> producer = plainProducer(Map.of("transactional.id", "test"))) {
            producer.initTransactions();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>("referent.sentences", inCorpus("transactions", SAMPLE.get(0))));
            producer.flush();
            producer.abortTransaction();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>("referent.sentences", inCorpus("transactions", SAMPLE.get(1))));
            producer.commitTransaction();
        }
        assertThat(api.settled("transactions").get("sentences").asInt()).isEqualTo(1);
    }

    @Test
    void refusedLinesComeBackInTheAnswerAndGoToTheDeadLettersWithTheirBytes() throws Exception {
        List<String> bad = Expected.lines(Expected.REFUSED);
        List<String> lines = new ArrayList<>(bad);
        lines.add("x".repeat(3_000_000));
        lines.addAll(SAMPLE);
        JsonNode receipt = api.send("mixed", lines);
        assertThat(receipt.get("accepted").asInt()).isEqualTo(SAMPLE.size());

        JsonNode report = api.settled("mixed");
        Expected.assertSampleScores(report);
        assertThat(report.get("rejected").asInt()).isEqualTo(bad.size() + 1);
        Map<String, ConsumerRecord<String, String>> letters = new HashMap<>();
        deadLetters("mixed").forEach(letter -> letters.put(header(letter, "line"), letter));
        for (int i = 0; i < bad.size(); i++) {
            JsonNode refusal = receipt.get("refusals").get(i);
            assertThat(refusal.get("line").asInt()).isEqualTo(i + 1);
            assertThat(refusal.get("reason").asText()).contains(Expected.CAUSES.get(i));
            assertThat(letters.get(Integer.toString(i + 1)).value()).isEqualTo(bad.get(i));
            assertThat(header(letters.get(Integer.toString(i + 1)), "reason")).contains(Expected.CAUSES.get(i));
        }
        assertThat(header(letters.get("8"), "reason")).contains("3000000 bytes");
    }

    @Test
    void aCorpusNameStaysTextInPathsAndMetrics() throws Exception {
        String name = "../<b>\"é\\ +";
        api.send(name, SAMPLE.subList(0, 40));
        JsonNode report = api.settled(name);
        assertThat(report.get("corpus").asText()).isEqualTo(name);
        assertThat(api.get("/metrics").body())
                .contains("referent_sentences{corpus=\"../<b>\\\"é\\\\ +\",model=\"tiny-gpt2\"");
        assertThat(data.toFile().list()).containsExactlyInAnyOrder("lock", "member", "kafka", "aggregator");

        JsonNode breakdown =
                Api.json(api.get(Api.corpus(name) + "/breakdown?layer=2").body());
        assertThat(breakdown.get("entities")).hasSize(report.get("entities").asInt());
        assertThat(breakdown.get("forms").findValuesAsText("form")).contains("Georgia");
    }

    @Test
    void aWrongRequestIsToldWhatToDo() throws Exception {
        assertThat(api.post("empty", List.of()).body()).contains("The body is empty");
        assertThat(api.post("a\tb", SAMPLE.subList(0, 1)).body()).contains("control character");
        await().atMost(Api.PATIENCE)
                .until(() -> api.get("/api/corpora/unknown/report").statusCode() == 404);
        assertThat(api.get("/api/nothing").statusCode()).isEqualTo(404);
        assertThat(api.get("/health/live").statusCode()).isEqualTo(200);
        assertThat(api.get("/health/ready").statusCode()).isEqualTo(200);
    }

    @Test
    void pagesOfOtherSitesAreKeptOut() throws IOException {
        String host = "Host: " + URI.create(api.url()).getAuthority() + "\r\n";
        String upgrade =
                "GET /ws HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
                        + "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n" + host;
        assertThat(api.status(upgrade + "Origin: " + api.url())).isEqualTo(101);
        assertThat(api.status(upgrade + "Origin: http://other.example")).isEqualTo(403);
        assertThat(api.status("POST /api/corpora/x/sentences HTTP/1.1\r\n" + host + "Origin: null"))
                .isEqualTo(403);
        assertThat(api.status("GET /metrics HTTP/1.1\r\nHost: other.example")).isEqualTo(403);
    }
}
