package dev.referent.scoring.layer;

import dev.referent.metrics.LabelledMention;
import dev.referent.metrics.Lda;
import dev.referent.metrics.LiveScore;
import dev.referent.metrics.Moments;
import dev.referent.metrics.MovingCentroids;
import dev.referent.metrics.Projection;
import dev.referent.metrics.Vectors;
import dev.referent.scoring.CorpusScorer;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What an {@link CorpusScorer} keeps for one layer: the running sums, the live score and the latest exact scores. */
public final class LayerState {
    private final int layer;
    private final Vectors vectors;
    private final LiveScore live = new LiveScore();
    private @Nullable Moments moments;
    private @Nullable ScoredLayer scored;
    private long scoredRevision = -1;
    private int fittedMentions;

    LayerState(int layer, Vectors vectors) {
        this.layer = layer;
        this.vectors = vectors;
    }

    public int layer() {
        return layer;
    }

    public Vectors vectors() {
        return vectors;
    }

    void observe(LabelledMention mention) {
        if (isFitted()) {
            live.observe(mention.entity(), vectors.get(mention.row()));
        }
    }

    void learn(LabelledMention mention) {
        float[] vector = vectors.get(mention.row());
        if (moments == null) {
            moments = new Moments(vector);
        }
        moments.add(mention.entity(), vector);
        live.update(mention.entity(), vector, 1);
    }

    void forget(LabelledMention mention) {
        float[] vector = vectors.get(mention.row());
        moments().remove(mention.entity(), vector);
        live.update(mention.entity(), vector, -1);
    }

    /** Only once a mention was learned. */
    Moments moments() {
        return Objects.requireNonNull(moments);
    }

    void install(ScoredLayer result, long revision) {
        scored = result;
        scoredRevision = revision;
        refit(result.projection(), result.labels().size());
    }

    /** Fits a projection at once, which is much quicker than a refresh. */
    public void fit(int dimensions) {
        refit(Lda.fit(moments(), dimensions), moments().count());
    }

    public boolean isFitted() {
        return fittedMentions > 0;
    }

    /** How many mentions the live projection was fitted on. */
    public int fittedMentions() {
        return fittedMentions;
    }

    public Optional<MovingCentroids.Nearest> nearest(float[] vector) {
        return live.nearest(vector);
    }

    /** The revision of the mentions that the exact scores cover; -1 before the first. */
    long scoredRevision() {
        return scoredRevision;
    }

    public Optional<ScoredLayer> scored() {
        return Optional.ofNullable(scored);
    }

    public Optional<LiveScores> live() {
        return live.agreement().map(a -> new LiveScores(layer, live.size(), a.purity(), a.inversePurity(), a.f1()));
    }

    private void refit(Projection projection, int mentions) {
        live.refit(projection, moments());
        fittedMentions = mentions;
    }
}
