package dev.referent.analysis;

import dev.referent.metrics.Bootstrap;
import dev.referent.metrics.Interval;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Says which model leads, each at its best layer, and whether clearly. */
final class Comparison {
    private Comparison() {}

    private record Entrant(ModelAnalysis model, int layer, Bootstrap f1) {
        String describe() {
            return model.label() + " (" + AdviceText.score(f1.value()) + " at layer " + layer + ")";
        }
    }

    /** Null for a single model. */
    static @Nullable String of(List<ModelAnalysis> models) {
        if (models.size() < 2) {
            return null;
        }
        List<Entrant> ranked = models.stream()
                .filter(model -> model.advice() != null)
                .flatMap(model ->
                        model.shown().stream().map(best -> new Entrant(model, best.layer(), Advice.heldOutF1(best))))
                .sorted(Comparator.comparingDouble(entrant -> -entrant.f1().value()))
                .toList();
        if (ranked.size() < 2) {
            return "The models cannot be compared, because fewer than two have a held-out F1.";
        }
        String order = ranked.stream().map(Entrant::describe).collect(Collectors.joining(", then "));
        return "By held-out F1 the order is " + order + ". " + lead(ranked.get(0), ranked.get(1));
    }

    private static String lead(Entrant first, Entrant second) {

        if (!first.model().scoresTheSameAs(second.model())) {
            return "The first two scored different mentions, so the lead is not tested.";
        }
        Interval lead = first.f1().minus(second.f1()).interval();
        boolean clear = Verdict.of(lead, first.model().labels().heldOutEntities()) == Verdict.BETTER;
        return "The first leads the second by " + AdviceText.interval(lead) + ", which "
                + (clear ? "is clear." : "could be chance.");
    }
}
