package dev.referent.scoring.query;

import dev.referent.metrics.Agreement;
import dev.referent.metrics.Labels;
import dev.referent.metrics.Tally;
import dev.referent.scoring.MarkedMention;
import dev.referent.scoring.Occurrence;
import dev.referent.scoring.ScoredCorpus;
import dev.referent.scoring.layer.ScoredLayer;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One layer's scores, with the catalogue of the mentions that they cover. */
public record LayerView(ScoredCorpus corpus, ScoredLayer scored, Catalogue catalogue) {

    int layer() {
        return scored.layer();
    }

    Labels labels() {
        return scored.labels();
    }

    Catalogue.Entry entry(int entity) {
        return catalogue.entries().get(entity);
    }

    /** Where a mention went with its fold held out; null with one fold. */
    Catalogue.@Nullable Entry assigned(int mention) {
        int[] heldOut = scored.evaluation().heldOut();
        return heldOut == null ? null : entry(heldOut[mention]);
    }

    boolean isWrong(int mention) {
        int[] heldOut = scored.evaluation().heldOut();
        return heldOut != null && heldOut[mention] != labels().gold()[mention];
    }

    /** Where the entity's mentions went instead. */
    Tally takenFor(Catalogue.Entry entity) {
        return Tally.of(Arrays.stream(entity.mentions())
                .filter(this::isWrong)
                .map(i -> Objects.requireNonNull(assigned(i)).number())
                .toArray());
    }

    /** A mention of that catalogue, read from disk as it was when it was scored. */
    MarkedMention marked(Catalogue source, int mention) {
        Occurrence occurrence = Occurrence.of(corpus.store(), source.labels(), mention);
        return MarkedMention.of(
                occurrence.sentence(),
                occurrence.mention(),
                source.entries().get(source.labels().gold()[mention]).name());
    }

    static @Nullable Double heldOutF1(ScoredLayer layer, int entity) {
        Agreement heldOut = layer.evaluation().heldOutAgreement();
        return heldOut == null ? null : heldOut.localF1()[entity];
    }
}
