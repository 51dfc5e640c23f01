package dev.referent.study;

import dev.referent.metrics.LabelledMention;
import dev.referent.metrics.Labels;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** While a stream flows, each layer is scored at another moment. Layers are compared on the mentions that all cover. */
public final class CommonMentions {
    private CommonMentions() {}

    /** The layers' own labels, where they share them. */
    static Labels of(List<ScoredLayer> layers) {
        List<Labels> distinct =
                layers.stream().map(ScoredLayer::labels).distinct().toList();
        Labels first = distinct.get(0);
        return distinct.size() == 1
                ? first
                : new Labels(Arrays.stream(first.all())
                        .mapToObj(first::mention)
                        .filter(mention -> distinct.stream().allMatch(other -> numberOfRow(other, mention.row()) >= 0))
                        .toList());
    }

    /** A layer's held-out assignments of those mentions. An entity that has none of them gets a number past theirs. */
    static int[] heldOut(ScoredLayer layer, Labels common) {
        int[] own = Objects.requireNonNull(layer.evaluation().heldOut());
        if (layer.labels().equals(common)) {
            return own;
        }
        Map<String, Integer> numbers = new HashMap<>();
        common.entities().forEach(entity -> numbers.put(entity, numbers.size()));
        return Arrays.stream(common.all())
                .mapToObj(common::mention)
                .mapToLong(LabelledMention::row)
                .mapToObj(row -> layer.labels().entities().get(own[numberOfRow(layer.labels(), row)]))
                .mapToInt(entity -> numbers.computeIfAbsent(entity, unused -> numbers.size()))
                .toArray();
    }

    /** The mention in that row, or -1. The labels must be in the order of their rows, as an aggregate's are. */
    public static int numberOfRow(Labels labels, long row) {
        int low = 0;
        int high = labels.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (labels.mention(middle).row() < row) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low < labels.size() && labels.mention(low).row() == row ? low : -1;
    }
}
