package dev.referent.entityuse.finetune;

import com.fasterxml.jackson.databind.JsonNode;
import dev.referent.base.Json;
import dev.referent.base.UserException;
import dev.referent.metrics.Interval;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The fields of {@code finetune.json}.
 *
 * @param labels the topics, in the order of their logits; empty for masked LM
 * @param majority the test accuracy of always naming the commonest topic in training; null for masked LM
 * @param accuracy on the test split, like {@code loss}
 */
public record FinetuneResult(
        String model,
        String revision,
        String device,
        List<String> labels,
        FinetuneSettings settings,
        Schedule schedule,
        Counts texts,
        @Nullable Double majority,
        Interval accuracy,
        Interval loss,
        List<String> warnings,
        List<SeedResult> seeds) {
    private static final int VERSION = 1;

    /** The texts of each split, and how many of them all were longer than the limit. */
    public record Counts(int train, int validation, int test, int cut) {}

    /** From the folder of a finished fine-tuning. */
    public static FinetuneResult read(Path folder) {
        Path file = folder.resolve("finetune.json");
        try {
            JsonNode json = Json.MAPPER.readTree(Files.readAllBytes(file));
            if (json.path("formatVersion").asInt() != VERSION) {
                throw new UserException(
                        file + " is not of format version " + VERSION + ". Fine-tune again with this referent.");
            }
            return Json.MAPPER.treeToValue(json, FinetuneResult.class);
        } catch (IOException e) {
            throw UserException.ofFile("read", file, e);
        }
    }

    /** Each seed's model. */
    public List<Path> folders(Path out) {
        return seeds.stream().map(seed -> out.resolve(seed.folder())).toList();
    }
}
