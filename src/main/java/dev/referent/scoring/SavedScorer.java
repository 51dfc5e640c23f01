package dev.referent.scoring;

import dev.referent.metrics.ScoreSettings;
import dev.referent.model.Run;
import dev.referent.scoring.layer.LayerScores;
import dev.referent.scoring.watch.Assigner;
import dev.referent.scoring.watch.Watcher;
import dev.referent.store.CorpusStore;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a checkpoint keeps of a {@link CorpusScorer}. The running sums are left out: they are rebuilt from the store. */
public record SavedScorer(
        String corpus,
        Run run,
        ScoreSettings settings,
        CorpusStore.Extent extent,
        double encodeSeconds,
        List<LayerScores> layers,
        List<Report.HistoryPoint> history,
        Assigner.@Nullable Saved assigner,
        Watcher.Saved watcher) {

    /** For a store that has nothing yet. */
    public static SavedScorer empty(String corpus, Run run, ScoreSettings settings) {
        return of(corpus, run, settings, CorpusStore.Extent.EMPTY);
    }

    /** For a store of which nothing has been worked out yet. */
    public static SavedScorer of(String corpus, Run run, ScoreSettings settings, CorpusStore.Extent extent) {
        return new SavedScorer(corpus, run, settings, extent, 0, List.of(), List.of(), null, Watcher.Saved.EMPTY);
    }

    /** The same state, over a compact copy of its store. */
    public SavedScorer over(CorpusStore.Copy copy) {
        Watcher.Saved renumbered = new Watcher.Saved(
                watcher.assigned(), watcher.unknown(), watcher.alerts().renumbered(copy::row));
        return new SavedScorer(
                corpus, run, settings, copy.extent(), encodeSeconds, layers, history, assigner, renumbered);
    }
}
