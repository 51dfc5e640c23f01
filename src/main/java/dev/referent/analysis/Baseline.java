package dev.referent.analysis;

import dev.referent.metrics.Evaluation;
import dev.referent.metrics.Sweep;
import dev.referent.tensor.Matrix;
import org.jspecify.annotations.Nullable;

/**
 * A representation that needs no language model, scored as a layer is.
 *
 * @param name for programs
 * @param label for people
 * @param points a row for each scored mention
 */
public record Baseline(
        String name,
        String label,
        Matrix points,
        Evaluation evaluation,
        @Nullable Sweep sweep) {}
