package dev.referent.export;

import dev.referent.analysis.Advice;
import dev.referent.analysis.Analysis;
import dev.referent.analysis.ModelAnalysis;
import dev.referent.scoring.Report;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the dashboard shows beside a {@link Report}, and is too costly to keep in one.
 *
 * @param mentions how many the baselines cover
 * @param current false where a layer has been scored again since
 */
public record Overview(int mentions, @Nullable Advice advice, List<BaselineScores> baselines, boolean current) {

    public static Overview of(Analysis study) {
        ModelAnalysis model = study.models().get(0);
        return new Overview(model.labels().size(), model.advice(), BaselineScores.of(study), true);
    }

    public Overview outdated() {
        return new Overview(mentions, advice, baselines, false);
    }
}
