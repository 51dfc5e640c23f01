package dev.referent.scoring.query;

import dev.referent.metrics.Labels;
import dev.referent.scoring.ScoredCorpus;
import dev.referent.scoring.layer.ScoredLayer;
import dev.referent.store.CorpusStore;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** One store's catalogues, each kept for as long as a layer stands at its revision. Thread-safe. */
public final class Catalogues {
    private final RowNotes notes;

    /** By identity: layers that were scored at one revision share their labels. */
    private final Map<Labels, Catalogue> kept = new HashMap<>();

    public Catalogues(CorpusStore store) {
        notes = new RowNotes(store);
    }

    public LayerView view(ScoredCorpus corpus, ScoredLayer layer) {
        return new LayerView(corpus, layer, of(corpus, layer.labels()));
    }

    /** That of the layer whose mentions reach furthest; empty without scores. */
    public Optional<Catalogue> newest(ScoredCorpus corpus) {
        return corpus.layers().stream()
                .map(ScoredLayer::labels)
                .max(Comparator.comparingLong(
                        labels -> labels.mention(labels.size() - 1).row()))
                .map(labels -> of(corpus, labels));
    }

    private synchronized Catalogue of(ScoredCorpus corpus, Labels labels) {
        kept.keySet()
                .retainAll(corpus.layers().stream().map(ScoredLayer::labels).toList());
        return kept.computeIfAbsent(labels, unused -> new Catalogue(labels, notes));
    }
}
