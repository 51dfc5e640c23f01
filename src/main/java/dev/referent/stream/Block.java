package dev.referent.stream;

import dev.referent.corpus.Refusal;
import dev.referent.corpus.Sentence;
import dev.referent.model.Run;
import dev.referent.store.Version;
import java.util.List;

/**
 * One message on {@code referent.embeddings}.
 *
 * @param behind whether more input was waiting when the encoder sent this
 * @param encodeSeconds the model's time since the last block of this corpus
 */
public record Block(
        String corpus, Run run, boolean behind, double encodeSeconds, List<Piece> pieces, List<Refused> refusals) {

    /**
     * A sentence and its vectors, laid out [layers][mentions][width]. Where these would not fit in a block, the
     * sentence travels in several pieces.
     *
     * @param line its line in a file, or 0
     * @param from where {@code values} begin in the sentence's vectors
     */
    public record Piece(Version version, long line, Sentence sentence, int from, float[] values) {}

    /** A refusal, and the place in the input by which it counts once. */
    public record Refused(Version version, Refusal refusal) {}

    /** One aggregator gets every block of a key. */
    public static String key(String corpus, Run run) {
        return run.id() + "/" + corpus;
    }
}
