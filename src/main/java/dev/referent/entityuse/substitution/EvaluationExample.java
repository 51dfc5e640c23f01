package dev.referent.entityuse.substitution;

import dev.referent.entityuse.Samples;
import dev.referent.model.TextTokenizer;
import dev.referent.model.Tokenized;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One text as a model gets it, and the right answers.
 *
 * @param masked the masked tokens' places; none for a classifier
 * @param targets the token behind each mask, or a classifier's one label
 */
record EvaluationExample(long[] ids, int[] masked, int[] targets) {
    static final double MASKED_SHARE = 0.15;

    static EvaluationExample label(long[] ids, int label) {
        return new EvaluationExample(ids, new int[0], new int[] {label});
    }

    /** Masks 15% of the tokens that are not masks yet, and one at least if there is any. */
    static EvaluationExample cloze(long[] ids, long mask, long seed) {
        List<Integer> open = IntStream.range(0, ids.length)
                .filter(at -> ids[at] != mask)
                .boxed()
                .toList();
        int[] masked = Samples.shuffled(open, at -> seed + "/" + at).stream()
                .limit(Math.max(1, Math.round(MASKED_SHARE * open.size())))
                .mapToInt(Integer::intValue)
                .sorted()
                .toArray();
        long[] hidden = ids.clone();
        Arrays.stream(masked).forEach(at -> hidden[at] = mask);
        return new EvaluationExample(
                hidden, masked, Arrays.stream(masked).map(at -> (int) ids[at]).toArray());
    }

    Tokenized input(TextTokenizer tokenizer) {
        return masked.length == 0 ? tokenizer.whole(ids) : tokenizer.marking(ids, masked);
    }
}
