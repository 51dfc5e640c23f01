package dev.referent.analysis;

import dev.referent.base.Texts;
import dev.referent.metrics.Bootstrap;
import dev.referent.metrics.Folds;
import dev.referent.metrics.Interval;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/** The sentences of the advice. */
final class AdviceText {
    private AdviceText() {}

    static List<String> layers(Advice.Layer best, Advice.Layer earliest, List<Advice.Layer> all) {
        String score = "held-out F1 " + interval(best.heldOutF1()) + ".";
        if (all.size() == 1) {
            return List.of("Layer " + best.layer() + ", the only one scored, has " + score);
        }
        String first = "Layer " + best.layer() + " is best, with " + score;
        if (earliest.layer() != best.layer()) {
            return List.of(
                    first,
                    "Layer " + earliest.layer() + " is the earliest that is not clearly worse ("
                            + score(earliest.heldOutF1().value()) + ").");
        }
        return all.get(0).layer() == best.layer()
                ? List.of(first)
                : List.of(first, "Every earlier layer is clearly worse.");
    }

    static String overall(Bootstrap spelling, Bootstrap model, int layer, int entities) {
        return "Spelling alone has held-out F1 " + score(spelling.value()) + ". Overall, layer " + layer + " is "
                + phrase(Verdict.of(model.minus(spelling).interval(), entities)) + ".";
    }

    static String versus(VersusSpelling group) {
        return "On " + group.forms() + " forms (" + Texts.count(group.mentions(), "mention") + ") it is "
                + phrase(group.verdict()) + ": accuracy " + score(Objects.requireNonNull(group.model())) + " against "
                + score(Objects.requireNonNull(group.spelling())) + " for spelling.";
    }

    static Optional<String> absent(Advice.Absent absent, Folds folds) {
        if (absent.mentions() == 0) {
            return Optional.empty();
        }
        if (folds == Folds.DOCUMENT) {
            return Optional.of(
                    "Whole documents are held out. " + Texts.count(absent.mentions(), "mention is", "mentions are")
                            + " left out of the held-out scores, because no other fold has their entity.");
        }
        Double rest = absent.heldOutF1WithoutThem();
        return Optional.of(Texts.count(absent.mentions(), "mention")
                + " cannot be assigned rightly when held out, because no other fold has their entity."
                + (rest == null ? "" : " Without them, held-out F1 is " + score(rest) + "."));
    }

    static String interval(Interval interval) {
        return score(interval.value()) + " (95% interval " + score(interval.low()) + " to " + score(interval.high())
                + ")";
    }

    static String score(double value) {
        return String.format(Locale.ROOT, "%.3f", value);
    }

    private static String phrase(Verdict verdict) {
        return verdict == Verdict.BETTER || verdict == Verdict.WORSE
                ? "clearly " + verdict
                : "not clearly better or worse";
    }
}
