package dev.referent.metrics;

import dev.referent.tensor.Backend;
import dev.referent.tensor.Matrix;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The exact scores of one representation, a layer or a baseline, with the assignments behind them.
 *
 * @param cluster each mention's nearest entity
 * @param heldOut the same with the mention's fold held out, or {@link HeldOut#LEFT_OUT}; null where nothing can be held out
 * @param heldOutDistances null there too, and for a baseline
 * @param formF1 indexed like {@link Difficulty#ambiguousForms}
 * @param formAri likewise
 */
public record Evaluation(
        int[] cluster,
        Agreement agreement,
        int @Nullable [] heldOut,
        @Nullable Agreement heldOutAgreement,
        @Nullable HeldOutDistances heldOutDistances,
        double[] formF1,
        double[] formAri,
        Curve ambiguity,
        Curve variability) {

    /** Scores points that need no projection, a row for each mention. */
    public static Evaluation ofPoints(Labels labels, Difficulty difficulty, Matrix points, Backend backend) {
        int[] gold = labels.gold();
        Optional<int[]> heldOut = HeldOut.byFold(labels, (fold, held) -> {
            int[] training = HeldOut.training(labels, fold);
            return Centroids.of(points.pick(training), Labels.pick(gold, training))
                    .assign(points.pick(held), Labels.pick(gold, held), backend);
        });
        int[] cluster = Centroids.of(points, gold).assign(points, gold, backend);
        return of(labels, difficulty, points, cluster, heldOut.orElse(null), null);
    }

    static Evaluation of(
            Labels labels,
            Difficulty difficulty,
            Matrix points,
            int[] cluster,
            int @Nullable [] heldOut,
            @Nullable HeldOutDistances distances) {
        int[] gold = labels.gold();
        Agreement agreement = Agreement.of(gold, cluster);

        List<Difficulty.AmbiguousForm> forms = difficulty.ambiguousForms();
        double[] formF1 = new double[forms.size()];
        double[] formAri = new double[forms.size()];
        for (int f = 0; f < forms.size(); f++) {
            Matrix own = points.pick(forms.get(f).mentions());
            int[] senses = Labels.pick(gold, forms.get(f).mentions());
            Agreement within = Agreement.of(senses, Centroids.of(own, senses).assign(own));
            formF1[f] = within.f1();
            formAri[f] = within.ari();
        }
        return new Evaluation(
                cluster,
                agreement,
                heldOut,
                heldOut == null ? null : HeldOut.agreement(gold, heldOut),
                distances,
                formF1,
                formAri,
                Curves.overAmbiguity(difficulty, formF1, formAri),
                Curves.overVariability(difficulty, labels, cluster, agreement.localF1()));
    }

    /** Null where nothing can be held out. */
    public @Nullable Double heldOutF1() {
        return heldOutAgreement == null ? null : heldOutAgreement.f1();
    }

    /** An entity's local F1. Null also where its mentions are left out. */
    public @Nullable Double heldOutF1(int entity) {
        double[] local = heldOutAgreement == null ? new double[0] : heldOutAgreement.localF1();
        return entity < local.length && !Double.isNaN(local[entity]) ? local[entity] : null;
    }

    /** Null where no form is ambiguous, as is the ARI's. */
    public @Nullable Double ambiguityAuc() {
        return ambiguity.auc(Curve.Bin::f1);
    }

    public @Nullable Double ambiguityAriAuc() {
        return ambiguity.auc(Curve.Bin::ari);
    }

    public @Nullable Double variabilityAuc() {
        return variability.auc(Curve.Bin::f1);
    }

    public @Nullable Double variabilityAriAuc() {
        return variability.auc(Curve.Bin::ari);
    }
}
