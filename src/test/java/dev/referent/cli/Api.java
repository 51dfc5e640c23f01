package dev.referent.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.fasterxml.jackson.databind.JsonNode;
import dev.referent.base.Json;
import java.io.IOException;
import java.net.Socket;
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
import java.util.stream.Collectors;
import org.junit.jupiter.api.function.ThrowingSupplier;

/** A running service, as a client with nothing but the JDK sees it. */
record Api(String url, String token) {
    static final Duration PATIENCE = Duration.ofMinutes(2);
    static final HttpClient HTTP = HttpClient.newHttpClient();

    Api(String url) {
        this(url, null);
    }

    static JsonNode json(String text) {
        return Json.read(text.getBytes(StandardCharsets.UTF_8), JsonNode.class);
    }

    static String corpus(String name) {
        return "/api/corpora/" + encode(name);
    }

    static String encode(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
    }

    /** The message of a request that must fail with that status. */
    static String error(int status, ThrowingSupplier<HttpResponse<String>> request) {
        HttpResponse<String> response = assertDoesNotThrow(request);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
        return json(response.body()).get("error").asText();
    }

    /** The body of an answer that must be a success. */
    static JsonNode ok(HttpResponse<String> response) {
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return json(response.body());
    }

    JsonNode read(String path) throws Exception {
        return ok(get(path));
    }

    HttpResponse<String> get(String path) throws Exception {
        return HTTP.send(request(path).build(), HttpResponse.BodyHandlers.ofString());
    }

    HttpResponse<String> post(String corpus, List<String> lines) throws Exception {
        return call("POST", corpus(corpus) + "/sentences", String.join("\n", lines));
    }

    HttpResponse<String> call(String method, String path, String body) throws Exception {
        HttpRequest request = request(path)
                .header("Content-Type", "application/x-www-form-urlencoded") // as curl sends it
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .build();
        return HTTP.send(request, HttpResponse.BodyHandlers.ofString());
    }

    /** Returns the receipt. */
    JsonNode send(String corpus, List<String> lines) throws Exception {
        return ok(post(corpus, lines));
    }

    void delete(String corpus, List<String> ids) throws Exception {
        ok(call(
                "DELETE",
                corpus(corpus) + "/sentences?id="
                        + ids.stream().map(Api::encode).collect(Collectors.joining("&id=")),
                ""));
    }

    List<String> records(String corpus) throws Exception {
        HttpResponse<String> response = get(corpus(corpus) + "/records.jsonl");
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return response.body().lines().toList();
    }

    private HttpRequest.Builder request(String path) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url + path));
        return token == null ? request : request.header("Authorization", "Bearer " + token);
    }

    JsonNode report(String corpus) throws Exception {
        return json(get(corpus(corpus) + "/report").body());
    }

    /** The first report that says it has settled. */
    JsonNode settled(String corpus) {
        return await().atMost(PATIENCE)
                .until(() -> report(corpus), report -> report.path("settled").asBoolean());
    }

    /** The status line's code for a request that the JDK's client would not send. */
    int status(String head) throws IOException {
        try (Socket socket = new Socket("127.0.0.1", URI.create(url).getPort())) {
            socket.getOutputStream().write((head + "\r\n\r\n").getBytes(StandardCharsets.UTF_8));
            return Integer.parseInt(
                    new String(socket.getInputStream().readNBytes(12), StandardCharsets.UTF_8).substring(9));
        }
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
