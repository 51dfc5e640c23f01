package dev.referent.analysis;

import dev.referent.base.Progress;
import dev.referent.base.ProgressCounter;
import dev.referent.metrics.Labels;
import dev.referent.metrics.Lda;
import dev.referent.metrics.LinearProbe;
import dev.referent.metrics.Projection;
import dev.referent.scoring.ScoredCorpus;
import dev.referent.scoring.layer.ScoredLayer;
import dev.referent.tensor.Backend;
import dev.referent.tensor.BatchExecutor;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The linear probe's F1 at one layer, averaged over the splits. */
public record ProbeScores(int layer, double macroF1, double microF1) {
    private static final int SPLITS = 3;

    /** For each layer; empty where no entity has a mention to spare for testing. */
    static List<ProbeScores> byLayer(ScoredCorpus scored, Progress progress) {
        Labels labels = scored.layers().get(0).labels();
        List<Split> splits = IntStream.range(0, SPLITS)
                .mapToObj(seed -> Split.of(labels.keys(), labels.gold(), seed))
                .toList();
        if (splits.get(0).test().length == 0) {
            return List.of();
        }
        List<ScoredLayer> layers = scored.layers();
        ProgressCounter epochs = new ProgressCounter(
                progress, "Training probes", (long) layers.size() * SPLITS * LinearProbe.MOST_EPOCHS);
        LinearProbe.Scores[] scores = new LinearProbe.Scores[layers.size() * SPLITS];
        try (BatchExecutor lanes = new BatchExecutor(Backend.CPU_PORTABLE)) {
            lanes.run(IntStream.range(0, scores.length)
                    .<Runnable>mapToObj(t -> () -> scores[t] = score(
                            layers.get(t / SPLITS),
                            splits.get(t % SPLITS),
                            scored.settings().dimensions(),
                            epochs))
                    .toList());
        }
        return IntStream.range(0, layers.size())
                .mapToObj(l -> mean(layers.get(l).layer(), Arrays.asList(scores).subList(l * SPLITS, (l + 1) * SPLITS)))
                .toList();
    }

    private static LinearProbe.Scores score(ScoredLayer layer, Split split, int dimensions, ProgressCounter epochs) {
        Labels labels = layer.labels();
        Projection projection = Lda.fit(labels, split.training(), layer.vectors(), dimensions);
        int[] predicted = LinearProbe.predict(
                projection.apply(labels, split.training(), layer.vectors()),
                Labels.pick(labels.gold(), split.training()),
                projection.apply(labels, split.test(), layer.vectors()),
                epochs::add);
        return LinearProbe.Scores.of(Labels.pick(labels.gold(), split.test()), predicted);
    }

    private static ProbeScores mean(int layer, List<LinearProbe.Scores> splits) {
        return new ProbeScores(
                layer,
                splits.stream()
                        .mapToDouble(LinearProbe.Scores::macroF1)
                        .average()
                        .orElseThrow(),
                splits.stream()
                        .mapToDouble(LinearProbe.Scores::microF1)
                        .average()
                        .orElseThrow());
    }
}
