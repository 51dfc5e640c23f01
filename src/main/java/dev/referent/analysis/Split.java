package dev.referent.analysis;

import dev.referent.base.Hashes;
import dev.referent.metrics.Tally;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A stratified 80/20 split of the mentions. Both parts are shuffled, in an order that only the keys decide. */
record Split(int[] training, int[] test) {
    private static final double TEST_SHARE = 0.2;

    /** An entity with two mentions or more is in both parts. One with a single mention is only trained on. */
    static Split of(List<String> keys, int[] gold, int seed) {
        long[] hashes =
                keys.stream().mapToLong(key -> Hashes.seed(seed + " " + key)).toArray();
        int[] shuffled = IntStream.range(0, gold.length)
                .boxed()
                .sorted(Comparator.comparingLong(i -> hashes[i]))
                .mapToInt(i -> i)
                .toArray();
        Tally sizes = Tally.of(gold);
        Tally seen = new Tally();
        List<Integer> training = new ArrayList<>();
        IntStream.Builder test = IntStream.builder();
        for (int i : shuffled) {
            int size = sizes.count(gold[i]);
            if (size > 1 && seen.count(gold[i]) < Math.max(1, Math.round(TEST_SHARE * size))) {
                test.add(i);
            } else {
                training.add(i);
            }
            seen.add(gold[i]);
        }
        // The test part took each entity's first mentions, which left the early batches to the large entities.
        Collections.shuffle(training, new Random(seed));
        return new Split(
                training.stream().mapToInt(i -> i).toArray(), test.build().toArray());
    }
}
