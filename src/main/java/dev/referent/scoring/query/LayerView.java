package dev.referent.scoring.query;

import dev.referent.metrics.HeldOut;
import dev.referent.metrics.Labels;
import dev.referent.metrics.Tally;
import dev.referent.scoring.MarkedMention;
import dev.referent.scoring.Occurrence;
import dev.referent.scoring.ScoredCorpus;
import dev.referent.scoring.layer.Catalogue;
import dev.referent.scoring.layer.ScoredLayer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One layer of a scored corpus: what every table, page and list is read from, in a report or on the dashboard. */
public record LayerView(ScoredCorpus corpus, ScoredLayer scored) {
    public Catalogue catalogue() {
        return scored.catalogue();
    }

    int layer() {
        return scored.layer();
    }

    Labels labels() {
        return scored.labels();
    }

    Catalogue.Entry entry(int entity) {
        return catalogue().entries().get(entity);
    }

    /** Where a mention went with its fold held out; null where it was not. */
    Catalogue.@Nullable Entry assigned(int mention) {
        int entity = scored.heldOut(mention);
        return entity == HeldOut.LEFT_OUT ? null : entry(entity);
    }

    boolean isHeldOut(int mention) {
        return scored.heldOut(mention) != HeldOut.LEFT_OUT;
    }

    boolean isWrong(int mention) {
        return isHeldOut(mention) && scored.heldOut(mention) != labels().gold()[mention];
    }

    /** The entities among these mentions, the commonest first. */
    List<EntityCount> count(Tally entities) {
        return entities.ranked().stream()
                .map(this::entry)
                .map(entry -> new EntityCount(entry.entity(), entry.name(), entities.count(entry.number())))
                .toList();
    }

    /** Where the entity's mentions went instead. */
    Tally takenFor(Catalogue.Entry entity) {
        return Tally.of(Arrays.stream(entity.mentions())
                .filter(this::isWrong)
                .map(scored::heldOut)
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
}
