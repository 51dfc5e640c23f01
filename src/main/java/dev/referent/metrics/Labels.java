package dev.referent.metrics;

import dev.referent.corpus.Texts;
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

    public Labels(List<LabelledMention> mentions) {
        this.mentions = List.copyOf(mentions);
        this.entities = mentions.stream()
                .map(LabelledMention::entity)
                .distinct()
                .sorted(Texts.BY_CODE_POINT)
                .toList();
        entities.forEach(entity -> numbers.put(entity, numbers.size()));
        this.gold = mentions.stream().mapToInt(m -> number(m.entity())).toArray();
    }

    public int size() {
        return gold.length;
    }

    public LabelledMention mention(int index) {
        return mentions.get(index);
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
        return where(i -> true);
    }

    /** The folds that hold a mention. */
    public int[] folds() {
        return mentions.stream().mapToInt(LabelledMention::fold).distinct().toArray();
    }

    /** {@code values[i]} for each of the indices. */
    public static int[] pick(int[] values, int[] indices) {
        return Arrays.stream(indices).map(i -> values[i]).toArray();
    }
}
