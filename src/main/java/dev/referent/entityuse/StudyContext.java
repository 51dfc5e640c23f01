package dev.referent.entityuse;

import dev.referent.base.Progress;
import dev.referent.model.Compute;

/** Where a study runs its models, keeps what it has finished, and says how far it is. */
public record StudyContext(Compute compute, ResultCache cache, Progress progress) {}
