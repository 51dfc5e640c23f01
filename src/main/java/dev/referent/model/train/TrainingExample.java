package dev.referent.model.train;

/**
 * A text's tokens, and what the model should answer at some of them.
 *
 * @param places the tokens that are asked about, at least one
 * @param targets the right topic or token for each place
 */
public record TrainingExample(int[] ids, int[] places, int[] targets) {
    public static TrainingExample ofTopic(int[] ids, int topic) {
        return new TrainingExample(ids, new int[] {0}, new int[] {topic});
    }
}
