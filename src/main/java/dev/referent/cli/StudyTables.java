package dev.referent.cli;

import dev.referent.corpus.Texts;
import dev.referent.metrics.Bounds;
import dev.referent.metrics.Estimate;
import dev.referent.model.Task;
import dev.referent.study.probe.ProbeResult;
import dev.referent.study.substitution.Substitution;
import dev.referent.study.substitution.SubstitutionResult;
import java.io.PrintWriter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The results of {@code probe} and {@code substitute} for a terminal. */
final class StudyTables {
    private static final String NONE = "-";
    private static final String ROW = "  %-15s %-16s %-16s %-8s %-12s %s%n";

    private StudyTables() {}

    static void print(ProbeResult result, PrintWriter out) {
        out.println("Span F1 on " + Texts.count(result.sentences(), "sentence") + ", with 95% intervals over seeds.");
        for (ProbeResult.Model model : result.models()) {
            out.println(Texts.printable(model.name()) + " (" + model.training() + ")");
            for (ProbeResult.Layer layer : model.layers()) {
                out.printf(
                        "  layer %-3s %s%s%n",
                        layer.layer(), show(layer.f1()), layer.layer() == model.bestLayer() ? "  best" : "");
            }
        }
        result.notes().forEach(note -> out.println(Texts.printable(note)));
    }

    static void print(SubstitutionResult result, PrintWriter out) {
        out.println(Texts.count(result.documents(), result.heldOut() ? "held-out document" : "document") + " with "
                + Texts.count(result.mentions(), "mention") + ". The 95% intervals of scores and of r are over seeds;"
                + " changes and their p are paired over documents.");
        result.models().forEach(model -> print(model, out));
        result.notes().forEach(note -> out.println(Texts.printable(note)));
    }

    private static void print(SubstitutionResult.Model model, PrintWriter out) {
        boolean loss = model.task() == Task.MASKED_LM;
        out.println(Texts.printable(model.name()) + " (" + model.task() + ", " + model.training() + ")");
        out.printf(ROW, "", loss ? "loss" : "accuracy", "change", "p", "uncertainty", "flipped");
        for (SubstitutionResult.Condition condition : model.conditions()) {
            SubstitutionResult.PairedTest test = model.tests().stream()
                    .filter(t -> t.substitution() == condition.substitution() && t.against() == Substitution.ORIGINAL)
                    .findFirst()
                    .orElse(null);
            Bounds uncertainty = condition.uncertainty();
            out.printf(
                    ROW,
                    condition.substitution(),
                    show(loss ? condition.loss() : condition.accuracy()),
                    test == null
                            ? NONE
                            : show(test.difference().value(), test.difference().high()),
                    p(test == null ? null : test.p()),
                    uncertainty == null ? NONE : String.format(Locale.ROOT, "%.4f", uncertainty.value()),
                    condition.flipped() == null ? NONE : condition.flipped());
        }
        for (SubstitutionResult.Correlation correlation : model.correlations()) {
            out.printf(
                    "  r of loss and %-9s shift, %-15s %s%n",
                    correlation.variable(), correlation.substitution(), show(correlation.r()));
        }
    }

    private static String p(@Nullable Double p) {
        if (p == null) {
            return NONE;
        }
        return p < 0.001 ? "<0.001" : show(p, null);
    }

    private static String show(@Nullable Estimate estimate) {
        return estimate == null ? NONE : show(estimate.value(), estimate.high());
    }

    private static String show(double value, @Nullable Double high) {
        return String.format(Locale.ROOT, "%.3f", value) + (high == null ? "" : " ± " + show(high - value, null));
    }
}
