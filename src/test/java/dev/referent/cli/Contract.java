package dev.referent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Holds calls and their answers to the OpenAPI file that a service serves, and notes which operations succeeded. */
final class Contract {
    private static final String FILE = "openapi.yaml";
    private static final String JSON = "application/json";

    private final JsonNode file;
    private final Schemas schemas;
    private final Set<String> succeeded = new TreeSet<>();

    Contract(Api api, Schemas schemas) {
        this.file = Schemas.fetch(api, "/api/" + FILE);
        this.schemas = schemas;
    }

    /** Each as "GET /api/studies/{id}". */
    Set<String> operations() {
        Set<String> operations = new TreeSet<>();
        file.get("paths")
                .forEachEntry((path, item) -> item.propertyStream()
                        .map(Map.Entry::getKey)
                        .filter(key -> !key.equals("parameters"))
                        .forEach(method -> operations.add(method.toUpperCase(Locale.ROOT) + " " + path)));
        return operations;
    }

    Set<String> succeeded() {
        return succeeded;
    }

    /** Returns the body of the answer, which must have that status. */
    String check(int status, HttpResponse<String> answer, String sent) {
        String method = answer.request().method();
        URI uri = answer.request().uri();
        String path = file.get("paths")
                .propertyStream()
                .map(Map.Entry::getKey)
                .filter(template -> uri.getRawPath().matches(template.replaceAll("\\{\\w+}", "[^/]+")))
                .findFirst()
                .orElseThrow(() -> new AssertionError("The file has no path for " + uri));
        String operation = "/paths/" + escape(path) + "/" + method.toLowerCase(Locale.ROOT);
        assertThat(answer.statusCode()).as("%s: %s", uri, answer.body()).isEqualTo(status);
        checkAnswer(follow(operation + "/responses/" + status), answer);
        if (status < 400) {
            checkRequest(operation, uri.getRawQuery(), sent);
            succeeded.add(method + " " + path);
        }
        return answer.body();
    }

    void checkSocket(JsonNode message) {
        schemas.check(FILE + "#/paths/~1ws/get/responses/101/x-message", message);
        succeeded.add("GET /ws");
    }

    private void checkAnswer(String response, HttpResponse<String> answer) {
        file.at(response + "/headers")
                .fieldNames()
                .forEachRemaining(name ->
                        assertThat(answer.headers().firstValue(name)).as(name).isPresent());
        if (!answer.body().isEmpty() || file.at(response).has("content")) {
            String type =
                    answer.headers().firstValue("Content-Type").orElseThrow().split(";", -1)[0];
            String content = follow(response + "/content/" + escape(type));
            if (type.equals(JSON)) {
                schemas.check(FILE + "#" + content + "/schema", Api.json(answer.body()));
            }
        }
    }

    private void checkRequest(String operation, String query, String sent) {
        List<String> names = new ArrayList<>();
        for (int i = 0; i < file.at(operation + "/parameters").size(); i++) {
            names.add(file.at(follow(operation + "/parameters/" + i) + "/name").asText());
        }
        if (query != null) {
            assertThat(names).contains(query.replaceAll("=[^&]*", "").split("&"));
        }
        assertThat(file.at(operation).has("requestBody")).as(operation).isEqualTo(!sent.isEmpty());
        String body = operation + "/requestBody/content/" + escape(JSON) + "/schema";
        if (!file.at(body).isMissingNode()) {
            schemas.check(FILE + "#" + body, Api.json(sent));
        }
    }

    /** The pointer, or the one that its {@code $ref} leads to. */
    private String follow(String pointer) {
        JsonNode node = file.at(pointer);
        assertThat(node.isMissingNode()).as("The file lacks " + pointer).isFalse();
        return node.has("$ref") ? follow(node.get("$ref").asText().substring(1)) : pointer;
    }

    private static String escape(String key) {
        return key.replace("/", "~1");
    }
}
