package dev.referent.cli;

import dev.referent.corpus.Texts;
import dev.referent.report.LayerScores;
import dev.referent.report.Report;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What {@code analyze} prints at its end. */
record Summary(PrintWriter out) {
    private static final String ROW = "%5s  %11s  %6s  %6s  %14s  %6s%n";

    void print(Report report, Path file) {
        out.println(Texts.printable(report.corpus() + ", " + report.model()) + ": "
                + Texts.count(report.sentences(), "sentence") + ", " + Texts.count(report.mentions(), "scored mention")
                + " of " + Texts.count(report.entities(), "entity", "entities"));
        if (report.layers().isEmpty()) {
            out.println("No scores. " + report.note());
        } else {
            out.printf(ROW, "layer", "held-out F1", "F1", "Purity", "Inverse Purity", "ARI");
        }
        for (LayerScores layer : report.layers()) {
            out.printf(
                    ROW,
                    layer.layer(),
                    score(layer.heldOutF1()),
                    score(layer.f1()),
                    score(layer.purity()),
                    score(layer.inversePurity()),
                    score(layer.ari()));
        }
        out.println("Report: " + file);
    }

    private static String score(@Nullable Double value) {
        return value == null ? "-" : String.format(Locale.ROOT, "%.3f", value);
    }
}
