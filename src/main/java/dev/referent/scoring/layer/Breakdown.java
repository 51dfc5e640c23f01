package dev.referent.scoring.layer;

import dev.referent.metrics.Difficulty;
import dev.referent.metrics.Evaluation;
import dev.referent.metrics.Labels;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One layer's scores for each entity and each ambiguous form.
 *
 * @param mentions how many mentions they cover
 * @param entities indexed by entity number
 * @param forms indexed like {@link Difficulty#ambiguousForms}
 */
public record Breakdown(int layer, int mentions, List<EntityScore> entities, List<FormScore> forms) {

    /** An entity's local F1, beside how much its names differ. */
    public record EntityScore(
            String entity,
            int mentions,
            double variability,
            double f1,
            @Nullable Double heldOutF1) {}

    /** The scores among an ambiguous form's own mentions. */
    public record FormScore(String form, int mentions, int entities, double ambiguity, double f1, double ari) {}

    public static Breakdown of(ScoredLayer scored) {
        Labels labels = scored.labels();
        Evaluation evaluation = scored.evaluation();

        int[] counts = new int[labels.entities().size()];
        for (int entity : labels.gold()) {
            counts[entity]++;
        }
        List<EntityScore> entities = IntStream.range(0, counts.length)
                .mapToObj(e -> new EntityScore(
                        labels.entities().get(e),
                        counts[e],
                        scored.difficulty().variability()[e],
                        evaluation.agreement().localF1()[e],
                        evaluation.heldOutF1(e)))
                .toList();
        List<Difficulty.AmbiguousForm> ambiguous = scored.difficulty().ambiguousForms();
        List<FormScore> forms = IntStream.range(0, ambiguous.size())
                .mapToObj(f -> new FormScore(
                        ambiguous.get(f).form(),
                        ambiguous.get(f).mentions().length,
                        ambiguous.get(f).entities(),
                        ambiguous.get(f).ambiguity(),
                        evaluation.formF1()[f],
                        evaluation.formAri()[f]))
                .toList();
        return new Breakdown(scored.layer(), labels.size(), entities, forms);
    }
}
