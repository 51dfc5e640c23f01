package dev.referent.tensor;

/**
 * How one block's tokens attend to each other.
 *
 * @param count of query heads; the keys and values may have fewer
 * @param window how many tokens a causal one sees, itself included
 */
public record Heads(int count, double scale, boolean causal, int window) {
    public static final int NO_WINDOW = Integer.MAX_VALUE;
}
