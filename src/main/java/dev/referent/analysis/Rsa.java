package dev.referent.analysis;

import dev.referent.base.Progress;
import dev.referent.scoring.layer.ScoredLayer;
import dev.referent.tensor.Matrix;
import java.util.ArrayList;
import java.util.List;

/**
 * How alike the geometries of layers, models and baselines are.
 *
 * @param between each model at its best layer, and the baselines that have points
 */
public record Rsa(Similarities between, List<Layers> layers) {

    /** Between the layers of one model. */
    public record Layers(String model, Similarities matrix) {}

    /** The models all have scores, and the baselines are of the first one's mentions. */
    static Rsa of(List<ModelAnalysis> models, List<Baseline> baselines, Progress progress) {
        List<Similarities.Representation> between = new ArrayList<>();
        List<Layers> layers = new ArrayList<>();
        for (ModelAnalysis model : models) {
            ScoredLayer best = model.shown().orElseThrow();
            between.add(represent(model.label() + ", layer " + best.layer(), model, best));
            List<Similarities.Representation> own = model.scored().layers().stream()
                    .map(layer -> represent(String.valueOf(layer.layer()), model, layer))
                    .toList();
            layers.add(new Layers(model.label(), Similarities.of(own, progress, "RSA of layers")));
        }
        for (Baseline baseline : baselines) {
            between.add(new Similarities.Representation(
                    baseline.label(), models.get(0).labels().keys(), baseline.points()));
        }
        return new Rsa(Similarities.of(between, progress, "RSA of models and baselines"), layers);
    }

    boolean hasGaps() {
        return between.hasGaps()
                || layers.stream().anyMatch(model -> model.matrix().hasGaps());
    }

    private static Similarities.Representation represent(String label, ModelAnalysis model, ScoredLayer layer) {
        Matrix points = layer.projection().apply(layer.labels(), layer.labels().all(), layer.vectors());
        return new Similarities.Representation(label, model.labels().keys(), points);
    }
}
