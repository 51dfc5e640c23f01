package dev.referent.scoring.layer;

import dev.referent.metrics.Difficulty;
import dev.referent.metrics.Labels;
import org.jspecify.annotations.Nullable;

/** The scored mentions at one revision, with what follows from them alone. Layers share it. Thread-safe. */
public final class LabelSnapshot {
    private final Labels labels;
    private final int minMentions;
    private @Nullable Difficulty difficulty;
    private @Nullable Catalogue catalogue;

    public LabelSnapshot(Labels labels, int minMentions) {
        this.labels = labels;
        this.minMentions = minMentions;
    }

    public Labels labels() {
        return labels;
    }

    public synchronized Difficulty difficulty() {
        if (difficulty == null) {
            difficulty = Difficulty.of(labels, minMentions);
        }
        return difficulty;
    }

    public synchronized Catalogue catalogue() {
        if (catalogue == null) {
            catalogue = new Catalogue(labels);
        }
        return catalogue;
    }
}
