package dev.referent.export;

import dev.referent.consistency.Patching;
import dev.referent.scoring.Report;
import dev.referent.scoring.ScoredCorpus;
import org.jspecify.annotations.Nullable;

/** What one run made of a whole file: the summary, and everything behind it. */
public record RunOutcome(
        Report report, ScoredCorpus scored, @Nullable Patching patching) {}
