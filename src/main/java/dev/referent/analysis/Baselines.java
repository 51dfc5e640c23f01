package dev.referent.analysis;

import dev.referent.base.Progress;
import dev.referent.base.ProgressCounter;
import dev.referent.metrics.Difficulty;
import dev.referent.metrics.Evaluation;
import dev.referent.metrics.LabelledMention;
import dev.referent.metrics.Labels;
import dev.referent.metrics.LayerFit;
import dev.referent.metrics.Lda;
import dev.referent.metrics.Noise;
import dev.referent.metrics.Sweep;
import dev.referent.metrics.Vectors;
import dev.referent.tensor.Backend;
import dev.referent.tensor.BatchExecutor;
import dev.referent.tensor.Matrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Scores the baselines that have points, on the mentions of a model that has scores. */
record Baselines(ModelAnalysis model, boolean sweeps, Progress progress) {

    List<Baseline> all(@Nullable WordVectors words) {
        ProgressCounter done =
                new ProgressCounter(sweeps ? Progress.SILENT : progress, "Scoring baselines", words == null ? 2 : 3);
        List<String> forms = Arrays.stream(labels().all())
                .mapToObj(i -> labels().mention(i).form())
                .toList();
        List<Supplier<Baseline>> wanted = new ArrayList<>();
        wanted.add(() -> noise("random", "Random", labels().keys()));
        wanted.add(() -> noise("uniqueMention", "Unique mention", forms));
        if (words != null) {
            wanted.add(() -> fastText(words));
        }
        Baseline[] baselines = new Baseline[wanted.size()];
        BatchExecutor.sideBySide(
                sweeps ? 1 : baselines.length,
                IntStream.range(0, baselines.length)
                        .<Runnable>mapToObj(b -> () -> {
                            baselines[b] = wanted.get(b).get();
                            done.add(1);
                        })
                        .toList());
        return List.of(baselines);
    }

    /** In as many dimensions as LDA could give a model, since noise scores higher the more it has. */
    private Baseline noise(String name, String label, List<String> keys) {
        Labels labels = labels();
        int most = labels.entities().size() - 1;
        Matrix points = Noise.points(keys, Math.min(dimensions(), most));
        Evaluation evaluation = Evaluation.ofPoints(labels, difficulty(), points, Backend.CPU_PORTABLE);
        Sweep sweep = sweeps ? sweep(label, Noise.points(keys, Math.min(Sweep.MOST_DIMENSIONS, most))) : null;
        return new Baseline(name, label, points, evaluation, sweep);
    }

    private Baseline fastText(WordVectors words) {
        Labels labels = labels();
        Map<String, float[]> byForm = new HashMap<>();
        Map<Long, float[]> byRow = new HashMap<>();
        for (int i : labels.all()) {
            LabelledMention mention = labels.mention(i);
            byRow.put(mention.row(), byForm.computeIfAbsent(mention.form(), words::mean));
        }
        Vectors vectors = row -> Objects.requireNonNull(byRow.get(row));
        LayerFit fit = LayerFit.of(labels, difficulty(), vectors, LayerFit.Options.once(dimensions()));
        String label = "FastText";
        Sweep sweep = sweeps
                ? sweep(
                        label,
                        Lda.fit(labels, labels.all(), vectors, Sweep.MOST_DIMENSIONS)
                                .apply(labels, labels.all(), vectors))
                : null;
        return new Baseline("fastText", label, fit.points(), fit.evaluation(), sweep);
    }

    private Sweep sweep(String label, Matrix points) {
        return Sweep.of(null, points, labels().gold(), progress, "Sweeping " + label);
    }

    private Labels labels() {
        return model.labels();
    }

    private Difficulty difficulty() {
        return model.shown().orElseThrow().difficulty();
    }

    private int dimensions() {
        return model.scored().settings().dimensions();
    }
}
