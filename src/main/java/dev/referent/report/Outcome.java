package dev.referent.report;

import dev.referent.study.ScoredCorpus;
import dev.referent.study.words.Patching;
import org.jspecify.annotations.Nullable;

/** What one run made of a whole file: the summary, and everything behind it. */
public record Outcome(
        Report report, ScoredCorpus scored, @Nullable Patching patching) {}
