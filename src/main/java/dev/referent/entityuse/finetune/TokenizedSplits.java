package dev.referent.entityuse.finetune;

import dev.referent.base.Hashes;
import dev.referent.base.UserException;
import dev.referent.corpus.Sentence;
import dev.referent.model.Blueprint;
import dev.referent.model.TextTokenizer;
import dev.referent.model.train.Masker;
import dev.referent.model.train.Objective;
import dev.referent.model.train.TrainingExample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** The splits as tokens. A batch depends only on its seed and step, so a resumed run needs no generator's state. */
final class TokenizedSplits {
    private record Text(int[] ids, int topic) {}

    private final int batch;
    private final @Nullable Masker masker;
    private final List<Text> train;
    private final List<TrainingExample> validation;
    private final List<TrainingExample> test;
    private int cut;

    TokenizedSplits(
            Splits splits, List<String> labels, Blueprint model, TextTokenizer tokenizer, FinetuneSettings settings) {
        batch = settings.batch();
        masker = settings.task() == Objective.MLM ? Masker.of(model, tokenizer) : null;
        int room = tokenizer.room(settings.maxTokens());
        List<List<Text>> parts = new ArrayList<>();
        for (List<Sentence> sentences : splits.parts()) {
            List<Text> part = new ArrayList<>();
            for (Sentence sentence : sentences) {
                long[] all = tokenizer.ids(sentence.text());
                cut += all.length > room ? 1 : 0;
                int[] ids = Arrays.stream(tokenizer.framed(Arrays.copyOf(all, Math.min(all.length, room))))
                        .mapToInt(Math::toIntExact)
                        .toArray();
                Text text = new Text(ids, masker == null ? labels.indexOf(sentence.topic()) : -1);
                if (ids.length > 0 && example(text, new SplittableRandom(0)).isPresent()) {
                    part.add(text);
                }
            }
            if (part.isEmpty()) {
                throw new UserException(
                        "One of the splits has no token to mask. Give more text, or a larger --max-tokens.");
            }
            parts.add(part);
        }
        train = parts.get(0);
        // Every evaluation of every seed hides the same tokens.
        validation = examples(parts.get(1), "validation");
        test = examples(parts.get(2), "test");
    }

    int trainSize() {
        return train.size();
    }

    /** How many texts were longer than the limit. */
    int cut() {
        return cut;
    }

    /** Each epoch has its own order, and its own masks. Its last batch may be smaller. Steps count from 1. */
    List<TrainingExample> batch(int seed, int step) {
        int perEpoch = (train.size() - 1) / batch + 1;
        List<Text> order = new ArrayList<>(train);
        Collections.shuffle(order, new Random(Hashes.seed("order/" + seed + "/" + (step - 1) / perEpoch)));
        long first = (long) ((step - 1) % perEpoch) * batch;
        return examples(
                order.subList((int) first, (int) Math.min(first + batch, order.size())), "masks/" + seed + "/" + step);
    }

    /** An epoch's worth, for estimates. */
    List<TrainingExample> train() {
        return examples(train, "train");
    }

    List<TrainingExample> validation() {
        return validation;
    }

    List<TrainingExample> test() {
        return test;
    }

    private List<TrainingExample> examples(List<Text> texts, String seed) {
        SplittableRandom random = new SplittableRandom(Hashes.seed(seed));
        return texts.stream().map(text -> example(text, random).orElseThrow()).toList();
    }

    private Optional<TrainingExample> example(Text text, SplittableRandom random) {
        return masker == null
                ? Optional.of(TrainingExample.ofTopic(text.ids(), text.topic()))
                : masker.mask(text.ids(), random);
    }
}
