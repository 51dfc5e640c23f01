package dev.referent.metrics;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/** Assigns each fold with what was learned from the other folds. */
public final class HeldOut {
    /** In place of the entity of a mention that is {@linkplain Labels#isLeftOut left out}. No score counts it. */
    public static final int LEFT_OUT = -1;

    /** Learns from all folds but one, and returns an entity for each of that one's mentions. */
    @FunctionalInterface
    public interface Learner {
        int[] assign(int fold, int[] held);
    }

    private HeldOut() {}

    /** The learner's answers for each fold in turn, pooled. Empty unless the labels {@link Labels#canHoldOut}. */
    public static Optional<int[]> byFold(Labels labels, Learner learner) {
        if (!labels.canHoldOut()) {
            return Optional.empty();
        }
        int[] cluster = new int[labels.size()];
        for (int fold = 0; fold < Folds.COUNT; fold++) {
            int[] held = labels.inFold(fold);
            int[] assigned = held.length == 0 ? held : learner.assign(fold, held);
            for (int i = 0; i < held.length; i++) {
                cluster[held[i]] = labels.isLeftOut(held[i]) ? LEFT_OUT : assigned[i];
            }
        }
        return Optional.of(cluster);
    }

    /** The mentions of the other folds. */
    static int[] training(Labels labels, int fold) {
        return IntStream.range(0, Folds.COUNT)
                .filter(other -> other != fold)
                .flatMap(other -> Arrays.stream(labels.inFold(other)))
                .toArray();
    }

    /** The mentions that have an assignment. */
    static int[] judged(int[] assigned) {
        return IntStream.range(0, assigned.length)
                .filter(i -> assigned[i] != LEFT_OUT)
                .toArray();
    }

    /** The agreement of the mentions that have an assignment. */
    public static Agreement agreement(int[] gold, int[] assigned) {
        int[] judged = judged(assigned);
        return Agreement.of(Labels.pick(gold, judged), Labels.pick(assigned, judged));
    }
}
