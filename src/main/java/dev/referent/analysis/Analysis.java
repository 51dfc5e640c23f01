package dev.referent.analysis;

import dev.referent.base.Progress;
import dev.referent.scoring.ScoredCorpus;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Everything that {@code analyze} finds out once its models have scored a corpus.
 *
 * @param baselines those that have points, on the mentions of the first model that has scores
 * @param comparison null with one model
 * @param rsa null unless asked for and possible
 */
public record Analysis(
        List<ModelAnalysis> models,
        List<Baseline> baselines,
        @Nullable String comparison,
        @Nullable Rsa rsa,
        List<String> warnings) {

    public static Analysis of(
            List<ScoredCorpus> runs, Set<ExtraAnalysis> with, @Nullable WordVectors words, Progress progress) {
        List<ModelAnalysis> models = new ArrayList<>();
        for (ScoredCorpus run : runs) {
            String name = run.run().model();
            boolean shared = runs.stream()
                            .filter(other -> other.run().model().equals(name))
                            .count()
                    > 1;
            models.add(ModelAnalysis.of(shared ? name + " (" + (models.size() + 1) + ")" : name, run, with, progress));
        }
        return ofModels(models, with, words, progress);
    }

    static Analysis ofModels(
            List<ModelAnalysis> models, Set<ExtraAnalysis> with, @Nullable WordVectors words, Progress progress) {
        List<ModelAnalysis> scored =
                models.stream().filter(model -> model.shown().isPresent()).toList();
        if (scored.isEmpty()) {
            return new Analysis(models, List.of(), Comparison.of(models), null, List.of());
        }
        List<Baseline> baselines =
                new Baselines(scored.get(0), with.contains(ExtraAnalysis.SWEEP), progress).all(words);
        Rsa rsa = with.contains(ExtraAnalysis.RSA) ? Rsa.of(scored, baselines, progress) : null;
        return new Analysis(models, baselines, Comparison.of(models), rsa, Warnings.of(scored, with, words, rsa));
    }
}
