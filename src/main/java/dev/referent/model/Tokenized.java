package dev.referent.model;

/** A sentence that is ready for the {@link Encoder} that made it. */
public final class Tokenized {
    private final long[] ids;
    private final int[][] mentionTokens;

    Tokenized(long[] ids, int[][] mentionTokens) {
        this.ids = ids;
        this.mentionTokens = mentionTokens;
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
