package dev.referent.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.referent.corpus.Json;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;

/** A running service, as a client with nothing but the JDK sees it. */
record Api(String url) {
    static final Duration PATIENCE = Duration.ofMinutes(2);
    static final HttpClient HTTP = HttpClient.newHttpClient();

    static JsonNode json(String text) {
        return Json.read(text.getBytes(StandardCharsets.UTF_8), JsonNode.class);
    }

    static String corpus(String name) {
        return "/api/corpora/" + URLEncoder.encode(name, StandardCharsets.UTF_8).replace("+", "%20");
    }

    HttpResponse<String> get(String path) throws Exception {
        return HTTP.send(HttpRequest.newBuilder(URI.create(url + path)).build(), HttpResponse.BodyHandlers.ofString());
    }

    HttpResponse<String> post(String corpus, List<String> lines) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url + corpus(corpus) + "/sentences"))
                .header("Content-Type", "application/x-www-form-urlencoded") // as curl sends it
                .POST(HttpRequest.BodyPublishers.ofString(String.join("\n", lines)))
                .build();
        return HTTP.send(request, HttpResponse.BodyHandlers.ofString());
    }

    /** Returns the receipt. */
    JsonNode send(String corpus, List<String> lines) throws Exception {
        HttpResponse<String> response = post(corpus, lines);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return json(response.body());
    }

    JsonNode report(String corpus) throws Exception {
        return json(get(corpus(corpus) + "/report").body());
    }

    /** The first report that says it has settled. */
    JsonNode settled(String corpus) {
        return await().atMost(PATIENCE)
                .until(() -> report(corpus), report -> report.path("settled").asBoolean());
    }

    /** The WebSocket's messages. The list grows as they come. */
    List<JsonNode> listen() {
        List<JsonNode> messages = new CopyOnWriteArrayList<>();
        StringBuilder text = new StringBuilder();
        HTTP.newWebSocketBuilder()
                .buildAsync(URI.create(url.replace("http", "ws") + "/ws"), new WebSocket.Listener() {
                    @Override
                    public CompletionStage<?> onText(WebSocket socket, CharSequence part, boolean last) {
                        text.append(part);
                        if (last) {
                            messages.add(json(text.toString()));
                            text.setLength(0);
                        }
                        socket.request(1);
                        return null;
                    }
                })
                .join();
        return messages;
    }
}
