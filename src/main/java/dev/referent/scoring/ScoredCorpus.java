package dev.referent.scoring;

import dev.referent.metrics.ScoreSettings;
import dev.referent.model.Run;
import dev.referent.scoring.layer.ScoredLayer;
import dev.referent.store.CorpusStore;
import java.util.List;

/**
 * A corpus under one run, once nothing more arrives. Valid while its store is open.
 *
 * @param layers in the order of the run's layers, all with the same labels; empty with fewer than two scored entities
 */
public record ScoredCorpus(
        String corpus, Run run, ScoreSettings settings, CorpusStore store, List<ScoredLayer> layers) {}
