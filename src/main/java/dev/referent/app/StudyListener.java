package dev.referent.app;

import dev.referent.entityuse.finetune.FinetuneResult;
import dev.referent.entityuse.probe.ProbeResult;
import dev.referent.entityuse.substitution.SubstitutionResult;

/** Gets each result of a study as soon as it is known, before it is written or published. */
public interface StudyListener {
    StudyListener NONE = new StudyListener() {};

    default void finetuned(FinetuneResult result) {}

    default void substituted(SubstitutionResult result) {}

    default void probed(ProbeResult result) {}
}
