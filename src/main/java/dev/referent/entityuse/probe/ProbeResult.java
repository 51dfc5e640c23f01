package dev.referent.entityuse.probe;

import dev.referent.entityuse.ModelSource;
import dev.referent.entityuse.WeightOrigin;
import dev.referent.metrics.Interval;
import dev.referent.metrics.Interval.Scale;
import dev.referent.metrics.SpanScore;
import dev.referent.model.Task;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The fields of {@code probe.json}.
 *
 * @param words as the first model's tokenizer sets them apart
 */
public record ProbeResult(int sentences, int words, int mentions, int seeds, List<String> notes, List<Model> models) {
    /** A series of the paper's figure 2. */
    public record Model(
            String name,
            WeightOrigin training,
            @Nullable Task task,
            List<ModelSource> sources,
            int bestLayer,
            List<Layer> layers) {
        static Model of(
                String name,
                WeightOrigin training,
                @Nullable Task task,
                List<ModelSource> sources,
                List<Layer> layers) {
            Layer best = layers.stream()
                    .max(Comparator.comparingDouble(layer -> layer.f1().value()))
                    .orElseThrow();
            return new Model(name, training, task, sources, best.layer(), layers);
        }
    }

    /** Precision and recall are means over the seeds. */
    public record Layer(int layer, Interval f1, double precision, double recall) {
        static Layer of(int layer, List<SpanScore> seeds) {
            return new Layer(
                    layer,
                    Interval.overSeeds(
                            Scale.SHARE,
                            seeds.stream().mapToDouble(SpanScore::f1).toArray()),
                    seeds.stream().mapToDouble(SpanScore::precision).average().orElseThrow(),
                    seeds.stream().mapToDouble(SpanScore::recall).average().orElseThrow());
        }
    }
}
