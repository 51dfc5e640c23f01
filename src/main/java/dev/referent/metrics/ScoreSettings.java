package dev.referent.metrics;

/**
 * The choices that change a score but not a vector.
 *
 * @param minMentions an entity is scored once it has this many mentions
 * @param dimensions the most dimensions that the projection keeps
 */
public record ScoreSettings(int minMentions, int dimensions, Folds folds) {
    public static final ScoreSettings DEFAULT = new ScoreSettings(5, 20, Folds.SENTENCE);
}
