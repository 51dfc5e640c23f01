package dev.referent.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.dialect.Dialect;
import com.networknt.schema.dialect.Dialects;
import com.networknt.schema.keyword.AnnotationKeyword;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.function.UnaryOperator;

/** The schemas that a service serves. A reference such as {@code schemas/alerts.json} starts from its {@code /api/}. */
record Schemas(String base, SchemaRegistry registry) {
    /** An OpenAPI file's own keywords stand around its schemas. */
    private static final Dialect DIALECT = Dialect.builder(Dialects.getDraft202012())
            .unknownKeywordFactory((keyword, unused) -> new AnnotationKeyword(keyword))
            .build();

    static Schemas published(Api api) {
        return of(api, file -> file);
    }

    /** The same, but a field that they do not describe is wrong. */
    static Schemas closed(Api api) {
        return of(api, Schemas::close);
    }

    /** YAML or JSON. */
    static JsonNode fetch(Api api, String path) {
        HttpResponse<String> answer = assertDoesNotThrow(() -> api.get(path));
        assertThat(answer.statusCode()).as(path).isEqualTo(200);
        return assertDoesNotThrow(() -> new YAMLMapper().readTree(answer.body()));
    }

    private static Schemas of(Api api, UnaryOperator<JsonNode> change) {
        UnaryOperator<String> load = url -> {
            assertThat(url).startsWith(api.url());
            return change.apply(fetch(api, url.substring(api.url().length()))).toString();
        };
        return new Schemas(api.url() + "/api/", SchemaRegistry.withDialect(DIALECT, builder -> builder.schemas(load)));
    }

    /** Closes a schema where a value is held to it, and not where it is defined, since another may extend that. */
    private static JsonNode close(JsonNode node) {
        node.forEach(Schemas::close);
        node.path("properties").forEach(Schemas::forbidMore);
        List.of("items", "schema", "x-message").forEach(keyword -> forbidMore(node.path(keyword)));
        if (node.has("$schema")) {
            ((ObjectNode) node).withObject("/$defs/whole").put("$ref", "#").put("unevaluatedProperties", false);
        }
        return node;
    }

    private static void forbidMore(JsonNode schema) {
        if (schema instanceof ObjectNode object) {
            object.put("unevaluatedProperties", false);
        }
    }

    /** Where {@link #closed} keeps the closed form of a whole file. */
    static String whole(String file) {
        return "schemas/" + file + "#/$defs/whole";
    }

    List<String> faults(String reference, JsonNode value) {
        return registry.getSchema(SchemaLocation.of(base + reference)).validate(value).stream()
                .map(Object::toString)
                .toList();
    }

    void check(String reference, JsonNode value) {
        assertThat(faults(reference, value)).as(reference).isEmpty();
    }
}
