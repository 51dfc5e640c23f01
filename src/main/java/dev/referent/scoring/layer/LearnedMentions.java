package dev.referent.scoring.layer;

import dev.referent.corpus.Mention;
import dev.referent.corpus.Sentence;
import dev.referent.metrics.Folds;
import dev.referent.metrics.LabelledMention;
import dev.referent.metrics.ScoreSettings;
import dev.referent.metrics.ScoredMentions;
import dev.referent.scoring.CorpusScorer;
import dev.referent.store.CorpusStore;
import dev.referent.store.StoredSentence;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The mentions that an {@link CorpusScorer} has learned, in every layer, and which layer is to be refreshed next. */
public final class LearnedMentions {
    private final Folds folds;
    private final ScoredMentions roster;
    private final List<LayerState> layers = new ArrayList<>();
    private final Set<LayerState> refreshing = new HashSet<>();
    private @Nullable LayerState lastRefreshed;
    private Refresh.@Nullable Snapshot snapshot;
    private long revision; // of the scored mentions
    private int unlabelled;

    /** Starts empty, whatever the store holds. */
    public LearnedMentions(List<Integer> layerNumbers, CorpusStore store, ScoreSettings settings) {
        folds = settings.folds();
        roster = new ScoredMentions(settings.minMentions());
        for (int layer : layerNumbers) {
            layers.add(new LayerState(layer, store.vectors(layers.size())));
        }
    }

    /** Only to be read, as are the layers. */
    public ScoredMentions roster() {
        return roster;
    }

    public List<LayerState> layers() {
        return layers;
    }

    public int unlabelled() {
        return unlabelled;
    }

    public boolean isScorable() {
        return roster.scoredEntities() >= 2;
    }

    public boolean isSettled() {
        return !isScorable() || layers.stream().allMatch(layer -> layer.scoredRevision() == revision);
    }

    /** Counts a sentence towards the live score, without learning it. */
    public void observe(StoredSentence stored) {
        for (LabelledMention mention : labelled(stored)) {
            if (roster.scores(mention.entity())) {
                layers.forEach(layer -> layer.observe(mention));
            }
        }
    }

    public void add(StoredSentence stored) {
        List<LabelledMention> labelled = labelled(stored);
        unlabelled += stored.sentence().mentions().size() - labelled.size();
        for (LabelledMention mention : labelled) {
            for (LabelledMention joining : roster.add(mention)) {
                layers.forEach(layer -> layer.learn(joining));
                revision++;
            }
        }
    }

    public void remove(StoredSentence stored) {
        List<LabelledMention> labelled = labelled(stored);
        unlabelled -= stored.sentence().mentions().size() - labelled.size();
        for (LabelledMention mention : labelled) {
            for (LabelledMention leaving : roster.remove(mention)) {
                layers.forEach(layer -> layer.forget(leaving));
                revision++;
            }
        }
    }

    /** Takes the stalest layer. An urgent one goes first, but never twice in a row, so that the others get a turn. */
    public Optional<Refresh> startRefresh(Predicate<LayerState> urgent) {
        LayerState next = layers.stream()
                .filter(layer -> isScorable() && layer.scoredRevision() != revision && !refreshing.contains(layer))
                .min(Comparator.<LayerState, Boolean>comparing(
                                layer -> layer.equals(lastRefreshed) || !urgent.test(layer))
                        .thenComparingLong(LayerState::scoredRevision))
                .orElse(null);
        if (next == null) {
            return Optional.empty();
        }
        if (snapshot == null || snapshot.revision() != revision) {
            snapshot = new Refresh.Snapshot(revision, roster.labels());
        }
        refreshing.add(next);
        lastRefreshed = next;
        return Optional.of(new Refresh(next, snapshot, next.moments().copy()));
    }

    public void finishRefresh(Refresh refresh, ScoredLayer result) {
        refreshing.remove(refresh.state());
        refresh.state().install(result, refresh.snapshot().revision());
    }

    private List<LabelledMention> labelled(StoredSentence stored) {
        Sentence sentence = stored.sentence();
        int fold = folds.of(sentence);
        List<LabelledMention> labelled = new ArrayList<>();
        long row = stored.firstRow();
        for (Mention mention : sentence.mentions()) {
            if (mention.entity() != null) {
                labelled.add(new LabelledMention(row, mention.entity(), sentence.form(mention), fold));
            }
            row++;
        }
        return labelled;
    }
}
