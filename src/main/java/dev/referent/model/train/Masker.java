package dev.referent.model.train;

import dev.referent.model.Blueprint;
import dev.referent.model.TextTokenizer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * BERT's masking. Of a text's ordinary tokens 15% are asked about, and at least one. Of those 80% are shown as the mask
 * token, 10% as a random token and 10% as they are.
 *
 * @param special the tokens that are never asked about
 */
public record Masker(int maskToken, Set<Integer> special, int vocabulary) {
    private static final double SHARE = 0.15;

    public static Masker of(Blueprint model, TextTokenizer tokenizer) {
        int mask = (int) tokenizer.ids(tokenizer.mask())[0];
        Set<Integer> special = new HashSet<>(List.of(mask, model.paddingToken()));
        Arrays.stream(tokenizer.framed(new long[0])).forEach(id -> special.add((int) id));
        return new Masker(mask, special, model.vocabulary());
    }

    /** Empty for a text with no ordinary token. */
    public Optional<TrainingExample> mask(int[] ids, SplittableRandom random) {
        int[] open = IntStream.range(0, ids.length)
                .filter(place -> !special.contains(ids[place]))
                .toArray();
        if (open.length == 0) {
            return Optional.empty();
        }
        // Rounded up or down at random, so that short texts get their share on average.
        int count = Math.max(1, (int) (SHARE * open.length + random.nextDouble()));
        int[] places = new int[count];
        for (int i = 0; i < count; i++) {
            int drawn = random.nextInt(i, open.length);
            places[i] = open[drawn];
            open[drawn] = open[i];
        }
        Arrays.sort(places);
        int[] shown = ids.clone();
        for (int place : places) {
            double draw = random.nextDouble();
            if (draw < 0.9) {
                shown[place] = draw < 0.8 ? maskToken : random.nextInt(vocabulary);
            }
        }
        return Optional.of(new TrainingExample(
                shown, places, Arrays.stream(places).map(place -> ids[place]).toArray()));
    }
}
