package dev.referent.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.referent.corpus.Json;
import dev.referent.corpus.UserException;
import dev.referent.stream.SentenceSender;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Uploads a file to a running service. */
final class ServiceClient {
    private ServiceClient() {}

    static SentenceSender.Receipt upload(
            String address, InputStream file, SentenceSender.Source source, Map<String, List<String>> options)
            throws InterruptedException {
        String base = (address.contains("://") ? address : "http://" + address).replaceAll("(/|#.*)+$", "");
        StringBuilder query = new StringBuilder();
        options.forEach((name, values) -> values.forEach(value -> query.append("&" + name + "=" + escape(value))));
        try {
            HttpRequest request = HttpRequest.newBuilder(
                            URI.create(base + "/api/corpora/" + escape(source.corpus()) + "/sentences?file="
                                    + escape(source.file()) + "&keepOwnCorpus=" + source.keepOwnCorpus() + query))
                    .header("Content-Type", "application/octet-stream")
                    .POST(HttpRequest.BodyPublishers.ofInputStream(() -> file))
                    .build();
            HttpClient client = HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .connectTimeout(Duration.ofSeconds(10))
                    .build();
            return receipt(base, client.send(request, HttpResponse.BodyHandlers.ofString()));
        } catch (IllegalArgumentException e) {
            throw new UserException("--url must look like http://127.0.0.1:8080, not \"" + address + "\".", e);
        } catch (ConnectException | HttpConnectTimeoutException e) {
            throw new UserException(
                    "No referent answers at " + base + ". Start one with ./referent serve, or pass --url.", e);
        } catch (IOException e) {
            throw new UserException(
                    "The upload to " + base + " broke off (" + e.getMessage()
                            + "). Send the file again; repeated records count once.",
                    e);
        }
    }

    private static SentenceSender.Receipt receipt(String base, HttpResponse<String> response) throws IOException {
        JsonNode body;
        try {
            body = Json.MAPPER.readTree(response.body());
        } catch (JsonProcessingException e) {
            body = MissingNode.getInstance();
        }
        if (response.statusCode() == 200 && body.has("accepted")) {
            return Json.MAPPER.treeToValue(body, SentenceSender.Receipt.class);
        }
        throw new UserException(
                body.path("error").isTextual()
                        ? base + " says: " + body.path("error").asText()
                        : base + " answered " + response.statusCode()
                                + ", and does not look like referent. Check --url.");
    }

    private static String escape(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
    }
}
