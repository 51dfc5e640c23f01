package dev.referent.export;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.Error;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import com.networknt.schema.path.PathType;
import java.util.List;
import java.util.Locale;

/** Holds a study's JSON to {@code kafka/schemas/studies.json}. Unknown fields pass. Thread-safe. */
final class StudySchema {
    private static final String FOLDER = "classpath:dev/referent/kafka/schemas/";

    /** It stops at the first fault, since an upload of a few megabytes could hold millions. */
    private static final SchemaRegistry SCHEMAS = SchemaRegistry.withDefaultDialect(
            SpecificationVersion.DRAFT_2020_12,
            registry -> registry.schemaLoader(loader -> loader.fetchRemoteResources(false)
                            .allow(address -> address.toString().startsWith(FOLDER)))
                    .schemaRegistryConfig(SchemaRegistryConfig.builder()
                            .failFast(true)
                            .locale(Locale.ENGLISH)
                            .pathType(PathType.JSON_POINTER)
                            .build()));

    private StudySchema() {}

    /**
     * Checks the fields of the study's own kind only. The schema as a whole would also say why it is of neither other
     * kind.
     *
     * @throws IllegalArgumentException that names the first wrong place, as a JSON pointer
     */
    static void require(JsonNode study) {
        if (!study.isObject()) {
            throw new IllegalArgumentException("it must be a JSON object.");
        }
        require(study, "envelope");
        require(study, study.path("kind").asText());
    }

    private static void require(JsonNode study, String definition) {
        List<Error> faults = SCHEMAS.getSchema(SchemaLocation.of(FOLDER + "studies.json#/$defs/" + definition))
                .validate(study);
        if (!faults.isEmpty()) {
            Error fault = faults.get(0);
            String missing = fault.getProperty();
            String place = fault.getInstanceLocation() + (missing == null ? "" : "/" + missing);
            throw new IllegalArgumentException(place + ": " + fault.getMessage() + ".");
        }
    }
}
