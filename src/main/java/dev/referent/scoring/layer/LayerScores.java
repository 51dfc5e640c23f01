package dev.referent.scoring.layer;

import dev.referent.metrics.Agreement;
import dev.referent.metrics.Curve;
import dev.referent.metrics.Evaluation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The exact scores of one layer.
 *
 * @param mentions how many mentions they cover
 * @param heldOutF1 null where all mentions lie in one fold
 * @param ambiguityAuc null where no form is ambiguous
 */
public record LayerScores(
        int layer,
        int mentions,
        double purity,
        double inversePurity,
        double f1,
        @Nullable Double heldOutF1,
        double ari,
        @Nullable Double ambiguityAuc,
        @Nullable Double variabilityAuc,
        @Nullable Double ambiguityAriAuc,
        @Nullable Double variabilityAriAuc,
        List<Curve.Bin> ambiguity,
        List<Curve.Bin> variability) {

    public static LayerScores of(ScoredLayer scored) {
        Evaluation evaluation = scored.evaluation();
        Agreement agreement = evaluation.agreement();
        return new LayerScores(
                scored.layer(),
                scored.labels().size(),
                agreement.purity(),
                agreement.inversePurity(),
                agreement.f1(),
                evaluation.heldOutF1(),
                agreement.ari(),
                evaluation.ambiguityAuc(),
                evaluation.variabilityAuc(),
                evaluation.ambiguityAriAuc(),
                evaluation.variabilityAriAuc(),
                evaluation.ambiguity().bins(),
                evaluation.variability().bins());
    }
}
