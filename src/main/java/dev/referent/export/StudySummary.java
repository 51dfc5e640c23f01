package dev.referent.export;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.referent.base.Hashes;
import dev.referent.base.Json;
import dev.referent.entityuse.WeightOrigin;
import dev.referent.entityuse.finetune.FinetuneResult;
import dev.referent.model.Task;
import dev.referent.model.train.Objective;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a list of published studies says of a {@link StudyFile}.
 *
 * @param id a hash of all but the time, so that a command that is run again replaces its result
 */
public record StudySummary(String id, String kind, String corpus, String created, List<Model> models) {
    private static final int ID_DIGITS = 16;

    /** The task is null for untrained weights, and for a model without a head. */
    public record Model(
            String name, WeightOrigin training, @Nullable Task task) {}

    /** Throws an IllegalArgumentException that says why, if the JSON is not a study that the pages can draw. */
    public static StudySummary of(JsonNode study) {
        StudySchema.require(study);
        ObjectNode timeless = study.deepCopy();
        String created =
                timeless.withObjectProperty("provenance").remove("created").asText();
        String kind = study.path("kind").asText();
        List<Model> models = kind.equals("finetune")
                ? List.of(trained(Json.MAPPER.convertValue(study, FinetuneResult.class)))
                : List.of(Json.MAPPER.convertValue(study.path("models"), Model[].class));
        return new StudySummary(
                Hashes.hex(Json.bytes(timeless), ID_DIGITS),
                kind,
                study.path("corpus").asText(),
                created,
                models);
    }

    private static Model trained(FinetuneResult result) {
        return new Model(
                result.model(),
                result.settings().scratch() ? WeightOrigin.FROM_SCRATCH : WeightOrigin.FINE_TUNED,
                result.settings().task() == Objective.TOPIC ? Task.CLASSIFICATION : Task.MASKED_LM);
    }
}
