package dev.referent.report;

import dev.referent.metrics.Sweep;
import dev.referent.model.Run;
import dev.referent.study.Advice;
import dev.referent.study.ModelStudy;
import dev.referent.study.ProbeScores;
import dev.referent.study.ScoredLayer;
import dev.referent.study.words.Consistency;
import dev.referent.study.words.Patching;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One model's part of {@link AnalysisReport}.
 *
 * @param note why there are no scores, where there are none
 * @param shownLayer the layer of the hardest entities and forms, the sweep and {@code mentions.csv}
 * @param suspectsLayer that of the suspects and the duplicates
 */
public record ModelResult(
        String label,
        Run run,
        int sentences,
        int mentions,
        int entities,
        @Nullable String note,
        List<LayerScores> layers,
        @Nullable Advice advice,
        @Nullable Integer shownLayer,
        List<Hardest.Entity> hardestEntities,
        List<Hardest.Form> hardestForms,
        @Nullable Integer suspectsLayer,
        List<Doubts.WrongLabel> suspects,
        List<Doubts.SameEntity> duplicates,
        @Nullable Sweep sweep,
        @Nullable List<ProbeScores> probe,
        Consistency consistency,
        @Nullable Patching patching) {
    private static final int SUSPECTS = 50;
    private static final int DUPLICATES = 20;

    static ModelResult of(Outcome outcome, ModelStudy study) {
        Report report = outcome.report();
        Optional<Hardest> hardest = study.shown().map(layer -> new Hardest(layer, study.mentions()));
        Optional<Doubts> doubts = Doubts.of(study);
        return new ModelResult(
                study.label(),
                report.run(),
                report.sentences(),
                report.mentions(),
                report.entities(),
                report.note(),
                report.layers(),
                study.advice(),
                study.shown().map(ScoredLayer::layer).orElse(null),
                hardest.map(Hardest::entities).orElse(List.of()),
                hardest.map(Hardest::forms).orElse(List.of()),
                doubts.map(found -> found.layer().layer()).orElse(null),
                doubts.map(found -> found.suspects().limit(SUSPECTS).toList()).orElse(List.of()),
                doubts.map(found -> found.duplicates().limit(DUPLICATES).toList())
                        .orElse(List.of()),
                study.sweep(),
                study.probe(),
                report.consistency(),
                outcome.patching());
    }
}
