package dev.referent.scoring.query;

import dev.referent.scoring.layer.Catalogue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every scored entity at one layer, in the order of the ids. */
public record EntityTable(int layer, List<Row> entities) {

    /**
     * One entity.
     *
     * @param forms how many distinct ones it has
     * @param confusedWith the other entity that most of its mentions go to when held out
     */
    public record Row(
            String entity,
            String name,
            @Nullable String type,
            int mentions,
            int forms,
            double variability,
            double f1,
            @Nullable Double heldOutF1,
            @Nullable String confusedWith,
            @Nullable String confusedWithName) {}

    public static EntityTable of(LayerView view) {
        return new EntityTable(
                view.layer(),
                view.catalogue().entries().stream()
                        .map(entry -> row(view, entry))
                        .toList());
    }

    private static Row row(LayerView view, Catalogue.Entry entry) {
        List<Integer> instead = view.takenFor(entry).ranked();
        Catalogue.Entry rival = instead.isEmpty() ? null : view.entry(instead.get(0));
        return new Row(
                entry.entity(),
                entry.name(),
                entry.type(),
                entry.mentions().length,
                entry.forms().size(),
                view.scored().difficulty().variability()[entry.number()],
                view.scored().evaluation().agreement().localF1()[entry.number()],
                view.scored().evaluation().heldOutF1(entry.number()),
                rival == null ? null : rival.entity(),
                rival == null ? null : rival.name());
    }
}
