package dev.referent.scoring.layer;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.referent.metrics.Agreement;
import dev.referent.metrics.Curve;
import dev.referent.metrics.Evaluation;
import dev.referent.metrics.Folds;
import dev.referent.metrics.LayerMerit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The exact scores of one layer.
 *
 * @param mentions how many mentions they cover
 * @param heldOutF1 null where nothing can be held out
 * @param folds what stayed together for it; null in reports of the first release
 * @param heldOutLeftOut the mentions that it leaves out, since no other fold has their entity
 * @param ambiguityAuc null where no form is ambiguous
 */
public record LayerScores(
        int layer,
        int mentions,
        double purity,
        double inversePurity,
        double f1,
        @Nullable Double heldOutF1,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Folds folds,
        int heldOutLeftOut,
        double ari,
        @Nullable Double ambiguityAuc,
        @Nullable Double variabilityAuc,
        @Nullable Double ambiguityAriAuc,
        @Nullable Double variabilityAriAuc,
        List<Curve.Bin> ambiguity,
        List<Curve.Bin> variability) {

    public LayerMerit merit() {
        return new LayerMerit(layer, heldOutF1, f1);
    }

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
                scored.labels().folds(),
                scored.labels().where(scored.labels()::isLeftOut).length,
                agreement.ari(),
                evaluation.ambiguityAuc(),
                evaluation.variabilityAuc(),
                evaluation.ambiguityAriAuc(),
                evaluation.variabilityAriAuc(),
                evaluation.ambiguity().bins(),
                evaluation.variability().bins());
    }
}
