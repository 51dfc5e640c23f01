package dev.referent.scoring.layer;

import dev.referent.metrics.Difficulty;
import dev.referent.metrics.Evaluation;
import dev.referent.metrics.Labels;
import dev.referent.metrics.Lda;
import dev.referent.metrics.Moments;
import dev.referent.metrics.Projection;
import dev.referent.metrics.ScoreSettings;
import org.jspecify.annotations.Nullable;

/**
 * One layer's exact scores, to be worked out from a snapshot while mentions keep arriving.
 *
 * @param moments a copy that no one else holds
 */
public record Refresh(LayerState state, Snapshot snapshot, Moments moments) {

    /** The scored mentions at one revision, shared by the layers that are refreshed at it. */
    static final class Snapshot {
        private final long revision;
        private final Labels labels;
        private @Nullable Difficulty difficulty;

        Snapshot(long revision, Labels labels) {
            this.revision = revision;
            this.labels = labels;
        }

        long revision() {
            return revision;
        }

        synchronized Difficulty difficulty(int minMentions) {
            if (difficulty == null) {
                difficulty = Difficulty.of(labels, minMentions);
            }
            return difficulty;
        }
    }

    public ScoredLayer compute(ScoreSettings settings) {
        Labels labels = snapshot.labels;
        Difficulty difficulty = snapshot.difficulty(settings.minMentions());
        Projection projection = Lda.fit(moments, settings.dimensions());
        Evaluation evaluation =
                Evaluation.of(labels, difficulty, state.vectors(), moments, projection, settings.dimensions());
        return new ScoredLayer(state.layer(), labels, difficulty, state.vectors(), projection, evaluation);
    }
}
