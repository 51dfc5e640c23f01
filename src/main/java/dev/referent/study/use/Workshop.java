package dev.referent.study.use;

import dev.referent.corpus.Progress;
import dev.referent.model.Compute;

/** Where a study runs its models, keeps what it has finished, and says how far it is. */
public record Workshop(Compute compute, Memo memo, Progress progress) {}
