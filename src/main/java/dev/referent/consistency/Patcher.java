package dev.referent.consistency;

import dev.referent.base.Hashes;
import dev.referent.base.Progress;
import dev.referent.base.Texts;
import dev.referent.base.UserException;
import dev.referent.metrics.Centroids;
import dev.referent.metrics.Labels;
import dev.referent.model.Decoder;
import dev.referent.model.Patchscope;
import dev.referent.model.Patchscope.Patch;
import dev.referent.model.Patchscope.Question;
import dev.referent.scoring.ScoredCorpus;
import dev.referent.scoring.layer.ScoredLayer;
import dev.referent.tensor.Matrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Puts the two-way question about a sample of mentions to a model, at each scored layer. */
public final class Patcher {
    /** In code points. A longer name would push the question past a small model's positions. */
    private static final int NAME_LENGTH = 100;

    private final Labels labels;
    private final int[] sample;
    private final List<String> names;
    private final int depth;
    private final Function<List<Question>, List<float[]>> model;
    private final Map<TwoWayQuestion, Boolean> unpatchedSaysA = new HashMap<>();

    /** @param model gives the logits of A and B for each question */
    Patcher(ScoredCorpus scored, int mentions, Function<List<Question>, List<float[]>> model) {

        this.model = model;
        labels = scored.layers().get(0).labels();
        depth = scored.run().depth();
        names = scored.layers().get(0).catalogue().entries().stream()
                .map(entry -> Texts.shorten(entry.name(), NAME_LENGTH))
                .toList();
        long[] draws = labels.keys().stream().mapToLong(Hashes::seed).toArray();
        sample = IntStream.range(0, labels.size())
                .boxed()
                .sorted(Comparator.comparingLong(i -> draws[i]))
                .limit(mentions)
                .mapToInt(i -> i)
                .toArray();
    }

    /** Where the model or the corpus does not allow it, the result says why. */
    public static Patching run(ScoredCorpus scored, Decoder decoder, int mentions, Progress progress) {
        String problem = decoder.problem().orElse(scored.layers().isEmpty() ? "it needs two scored entities." : null);
        if (problem != null) {
            return Patching.none(problem);
        }
        try (Patchscope scope = decoder.patchscope(TwoWayQuestion.prefix(), TwoWayQuestion.ANSWERS)) {
            Patcher patcher = new Patcher(scored, mentions, scope::logits);
            List<Patching.Layer> layers = new ArrayList<>();
            for (ScoredLayer layer : scored.layers()) {
                progress.update(
                        "Patching layers", layers.size(), scored.layers().size(), Progress.Unit.ITEMS);
                layers.add(patcher.at(layer));
            }
            progress.update("Patching layers", layers.size(), layers.size(), Progress.Unit.ITEMS);
            return new Patching(patcher.sample.length, layers);
        } catch (UserException e) {
            return Patching.none(String.valueOf(e.getMessage()));
        }
    }

    Patching.Layer at(ScoredLayer layer) {
        int[] gold = Labels.pick(labels.gold(), sample);
        int[] rivals = rivals(layer);
        int[][] options = new int[sample.length][];
        List<TwoWayQuestion> choices = new ArrayList<>();
        List<Question> questions = new ArrayList<>();
        for (int i = 0; i < sample.length; i++) {
            var mention = labels.mention(sample[i]);
            options[i] = TwoWayQuestion.rightComesFirst(mention.form(), mention.entity())
                    ? new int[] {gold[i], rivals[i]}
                    : new int[] {rivals[i], gold[i]};
            choices.add(new TwoWayQuestion(names.get(options[i][0]), names.get(options[i][1])));
            questions.add(new Question(
                    choices.get(i).rest(),
                    new Patch(layer.layer(), layer.vectors().get(mention.row()))));
        }
        List<Boolean> unpatched = unpatched(choices);
        // Nothing reads the X after the model's last layer.
        List<Boolean> patched = layer.layer() == depth ? unpatched : saysA(questions);
        return Patching.Layer.of(
                layer.layer(),
                gold,
                picked(options, patched),
                picked(options, unpatched),
                (int) choices.stream().filter(c -> c.a().equals(c.b())).count(),
                layer.evaluation().agreement().localF1());
    }

    /** For each sampled mention, the other entity whose centroid is nearest. */
    private int[] rivals(ScoredLayer layer) {
        Matrix points = layer.projection().apply(labels, labels.all(), layer.vectors());
        Centroids centroids = Centroids.of(points, labels.gold());
        return Arrays.stream(sample)
                .map(i -> centroids.nearestOther(points, i, labels.gold()[i]))
                .toArray();
    }

    /** Layers often agree on a rival, so each pair of options is asked once. */
    private List<Boolean> unpatched(List<TwoWayQuestion> choices) {
        List<TwoWayQuestion> fresh = choices.stream()
                .distinct()
                .filter(choice -> !unpatchedSaysA.containsKey(choice))
                .toList();
        List<Boolean> answers = saysA(
                fresh.stream().map(choice -> new Question(choice.rest(), null)).toList());
        for (int i = 0; i < fresh.size(); i++) {
            unpatchedSaysA.put(fresh.get(i), answers.get(i));
        }
        return choices.stream().map(unpatchedSaysA::get).toList();
    }

    private List<Boolean> saysA(List<Question> questions) {
        return model.apply(questions).stream()
                .map(logits -> logits[0] >= logits[1])
                .toList();
    }

    private static int[] picked(int[][] options, List<Boolean> saysA) {
        return IntStream.range(0, options.length)
                .map(i -> options[i][saysA.get(i) ? 0 : 1])
                .toArray();
    }
}
