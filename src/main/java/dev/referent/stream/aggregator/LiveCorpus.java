package dev.referent.stream.aggregator;

import dev.referent.consistency.ConsistencyTally;
import dev.referent.scoring.CorpusScorer;
import dev.referent.scoring.Report;

/** One corpus under one run in an aggregator: its scorer, and the consistency of the sentences that it has learned. */
public record LiveCorpus(CorpusScorer scorer, ConsistencyTally consistency) {
    Report report() {
        return scorer.report(consistency.summary());
    }

    /** Grows whenever the report changes. */
    long changes() {
        return scorer.changes() + consistency.changes();
    }
}
