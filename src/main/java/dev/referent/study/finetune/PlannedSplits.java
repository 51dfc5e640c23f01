package dev.referent.study.finetune;

import dev.referent.corpus.Sentence;
import java.util.List;

/** The splits that a fine-tuning will have, for work that is planned before it runs. */
public final class PlannedSplits {
    private PlannedSplits() {}

    public static Splits of(List<Sentence> sentences, FinetuneSettings settings) {
        return Selection.of(sentences, settings).splits();
    }
}
