package dev.referent.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.referent.Expected;
import dev.referent.stream.kafka.Ports;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(400)
class DashboardTest {
    private static final List<String> SAMPLE = Expected.lines(Expected.SAMPLE);

    private static void awaitText(Browser browser, String testId, String text) {
        await().atMost(Api.PATIENCE)
                .ignoreExceptions()
                .untilAsserted(() -> assertThat(browser.texts(testId)).containsExactly(text));
    }

    @Test
    void thePageShowsScoresAndRefusalsAndComesBackAfterARestart(@TempDir Path data) throws Exception {
        int port = Ports.anyFree();
        try (Browser browser = Browser.start()) {
            try (Running first = Running.on(data, port)) {
                browser.driver().get(first.api().url());
                awaitText(browser, "connection", "Live");
                first.api().send("<i>news</i>", SAMPLE.subList(0, 200));
                first.api()
                        .send(
                                "<i>news</i>",
                                List.of(
                                        "{\"text\":\"<i>x</i>\",\"mentions\":[{\"start\":0,\"end\":8,\"surface\":\"y\"}]}"));
                awaitText(browser, "count-sentences", "200");
                awaitText(browser, "count-rejected", "1");
                assertThat(browser.texts("refusal")).singleElement().asString().contains("upload line 1", "<i>x</i>");
                assertThat(browser.count("i")).isZero();
            }
            awaitText(browser, "connection", "Reconnecting…");

            try (Running second = Running.on(data, port)) {
                awaitText(browser, "connection", "Live");
                second.api().send("<i>news</i>", SAMPLE.subList(200, SAMPLE.size()));
                JsonNode report = second.api().settled("<i>news</i>");
                Expected.assertSampleScores(report);
                awaitText(browser, "count-sentences", "739");
                awaitText(browser, "settled", "Settled");
                assertThat(browser.texts("held-out"))
                        .containsExactlyElementsOf(report.findValues("heldOutF1").stream()
                                .map(value -> String.format(Locale.ROOT, "%.3f", value.asDouble()))
                                .toList());
            }
        }
    }
}
