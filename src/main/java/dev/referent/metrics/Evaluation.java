package dev.referent.metrics;

import dev.referent.tensor.Matrix;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The exact scores of one representation, a layer or a baseline, with the assignments behind them.
 *
 * @param cluster each mention's nearest entity
 * @param heldOut the same with the mention's fold held out; null where there is one fold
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

    /**
     * Scores full-width vectors.
     *
     * @param moments the sums of exactly these labels' vectors
     * @param projection fitted on those sums
     */
    public static Evaluation of(
            Labels labels,
            Difficulty difficulty,
            Vectors vectors,
            Moments moments,
            Projection projection,
            int dimensions) {
        Optional<HeldOut.Measured> heldOut = HeldOut.measure(labels, vectors, moments, dimensions);
        return of(
                labels,
                difficulty,
                projection.apply(labels, labels.all(), vectors),
                heldOut.map(HeldOut.Measured::assigned).orElse(null),
                heldOut.map(HeldOut.Measured::distances).orElse(null));
    }

    /** Scores points that need no projection, a row for each mention. */
    public static Evaluation ofPoints(Labels labels, Difficulty difficulty, Matrix points, int @Nullable [] heldOut) {
        return of(labels, difficulty, points, heldOut, null);
    }

    private static Evaluation of(
            Labels labels,
            Difficulty difficulty,
            Matrix points,
            int @Nullable [] heldOut,
            @Nullable HeldOutDistances distances) {
        int[] gold = labels.gold();
        int[] cluster = Centroids.of(points, gold).assign(points, gold);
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
                heldOut == null ? null : Agreement.of(gold, heldOut),
                distances,
                formF1,
                formAri,
                Curves.overAmbiguity(difficulty, formF1, formAri),
                Curves.overVariability(difficulty, labels, cluster, agreement.localF1()));
    }

    /** Null where there is one fold. */
    public @Nullable Double heldOutF1() {
        return heldOutAgreement == null ? null : heldOutAgreement.f1();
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
