package dev.referent.model;

import java.util.Arrays;

/** A sentence that is ready for the {@link Encoder} that made it. */
public final class Tokenized {
    private final long[] ids;
    private final int[][] mentionTokens;

    Tokenized(long[] ids, int[][] mentionTokens) {
        this.ids = ids;
        this.mentionTokens = mentionTokens;
    }

    /** Each of those positions stands for a mention. */
    static Tokenized at(long[] ids, int[] positions) {
        return new Tokenized(
                ids, Arrays.stream(positions).mapToObj(at -> new int[] {at}).toArray(int[][]::new));
    }

    /** How many tokens the model will read, and so the cost of the sentence. None if it has no mentions. */
    public int tokens() {
        return ids.length;
    }

    public int mentions() {
        return mentionTokens.length;
    }

    long[] ids() {
        return ids;
    }

    /** The positions whose states are averaged into a mention's vector. */
    int[] tokensOf(int mention) {
        return mentionTokens[mention];
    }
}
