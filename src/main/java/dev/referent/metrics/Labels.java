package dev.referent.metrics;

import dev.referent.base.Texts;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The scored mentions at one moment. Mentions are numbered by their place here. Entities are numbered in the order of
 * their ids, so the lower number wins a tie. Immutable: callers must not change the arrays.
 */
public final class Labels {
    private final List<LabelledMention> mentions;
    private final List<String> entities;
    private final Map<String, Integer> numbers = new HashMap<>();
    private final int[] gold;
    private final Folds folds;
    private final int[][] byFold;
    private final boolean[] leftOut; // by entity

    public Labels(List<LabelledMention> mentions, Folds asked) {
        this.mentions = List.copyOf(mentions);
        gold = new int[mentions.size()];
        Arrays.setAll(gold, i -> numbers.computeIfAbsent(this.mentions.get(i).entity(), unused -> numbers.size()));
        // So far they are numbered as they came, which spares a second look-up for each mention.
        entities = numbers.keySet().stream().sorted(Texts.BY_CODE_POINT).toList();
        int[] renumbered = new int[entities.size()];
        for (int e = 0; e < renumbered.length; e++) {
            renumbered[number(entities.get(e))] = e;
            numbers.put(entities.get(e), e);
        }
        Arrays.setAll(gold, i -> renumbered[gold[i]]);

        folds = asked.resolve(mentions);
        int[] foldOf = mentions.stream()
                .mapToInt(mention -> folds.of(mention.source()))
                .toArray();
        byFold = IntStream.range(0, Folds.COUNT)
                .mapToObj(fold -> where(i -> foldOf[i] == fold))
                .toArray(int[][]::new);
        int[] foldBits = new int[entities.size()];
        for (int i = 0; i < gold.length; i++) {
            foldBits[gold[i]] |= 1 << foldOf[i];
        }
        leftOut = new boolean[foldBits.length];
        for (int e = 0; e < leftOut.length; e++) {
            leftOut[e] = folds == Folds.DOCUMENT && Integer.bitCount(foldBits[e]) == 1;
        }
    }

    public int size() {
        return gold.length;
    }

    public LabelledMention mention(int index) {
        return mentions.get(index);
    }

    /** The mention in that row, or -1. The labels must be in the order of their rows, as a scorer's are. */
    public int numberOfRow(long row) {
        int low = 0;
        int high = size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (mention(middle).row() < row) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low < size() && mention(low).row() == row ? low : -1;
    }

    /** The ids, by number. */
    public List<String> entities() {
        return entities;
    }

    public int number(String entity) {
        return Objects.requireNonNull(numbers.get(entity), entity);
    }

    /** Each mention's entity. */
    public int[] gold() {
        return gold;
    }

    /** The mentions that pass the test, ascending. */
    public int[] where(IntPredicate test) {
        return IntStream.range(0, size()).filter(test).toArray();
    }

    public int[] all() {
        return IntStream.range(0, size()).toArray();
    }

    /** What stays together: never {@link Folds#AUTO}. */
    public Folds folds() {
        return folds;
    }

    /** That fold's mentions, ascending. */
    public int[] inFold(int fold) {
        return byFold[fold];
    }

    /** Whether held-out scores leave the mention out: under document folds, since no other fold has its entity. */
    public boolean isLeftOut(int mention) {
        return leftOut[gold[mention]];
    }

    /** How many entities held-out scores cover. */
    public int heldOutEntities() {
        return (int) IntStream.range(0, leftOut.length)
                .filter(entity -> !leftOut[entity])
                .count();
    }

    /** Whether there can be a held-out score. */
    public boolean canHoldOut() {
        return Arrays.stream(byFold).filter(fold -> fold.length > 0).count() > 1 && heldOutEntities() > 0;
    }

    /** Each mention's {@link LabelledMention#key}. */
    public List<String> keys() {
        return mentions.stream().map(LabelledMention::key).toList();
    }

    /** Where those mentions' vectors lie. */
    public long[] rows(int[] indices) {
        long[] rows = new long[indices.length];
        Arrays.setAll(rows, i -> mentions.get(indices[i]).row());
        return rows;
    }

    /** {@code values[i]} for each of the indices. */
    public static int[] pick(int[] values, int[] indices) {
        int[] picked = new int[indices.length];
        for (int i = 0; i < picked.length; i++) {
            picked[i] = values[indices[i]];
        }
        return picked;
    }
}
