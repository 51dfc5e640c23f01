package dev.referent.metrics;

import java.util.Optional;

/**
 * The place in a series from which hits are more common than before it.
 *
 * @param from the first of the recent cases, which is a hit; also the number of earlier cases
 * @param p of Fisher's one-sided test, not corrected for the choice of the place
 */
public record Rise(int from, int earlierHits, int recentHits, int recent, double p) {

    /** The rise of lowest p that starts at {@code earliest} or later; empty where the share of hits never rises. */
    public static Optional<Rise> clearest(boolean[] hits, int earliest) {
        int allHits = 0;
        for (boolean hit : hits) {
            allHits += hit ? 1 : 0;
        }
        Fisher fisher = new Fisher(hits.length);
        Rise best = null;
        int earlierHits = 0;
        for (int from = 0; from < hits.length; from++) {
            if (!hits[from]) {
                continue;
            }
            int recent = hits.length - from;
            int recentHits = allHits - earlierHits;
            if (from >= earliest && recentHits * from > earlierHits * recent) {
                double p = fisher.greater(recentHits, recent, earlierHits, from);
                best = best == null || p < best.p ? new Rise(from, earlierHits, recentHits, recent, p) : best;
            }
            earlierHits++;
        }
        return Optional.ofNullable(best);
    }
}
