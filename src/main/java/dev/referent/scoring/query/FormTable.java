package dev.referent.scoring.query;

import dev.referent.metrics.Labels;
import dev.referent.metrics.Tally;
import dev.referent.scoring.layer.Breakdown;
import dev.referent.scoring.layer.Catalogue;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Every form of the scored mentions at one layer, the commonest first. */
public record FormTable(int layer, List<Row> forms) {

    /**
     * One form.
     *
     * @param entities how many it names, however seldom
     * @param ambiguity null unless the form is ambiguous, as is its F1
     * @param heldOutAccuracy the share of its held-out mentions that go to their own entity
     */
    public record Row(
            String form,
            int mentions,
            int entities,
            String topEntity,
            String topEntityName,
            @Nullable Double ambiguity,
            @Nullable Double f1,
            @Nullable Double heldOutAccuracy) {}

    public static FormTable of(LayerView view) {
        Map<String, Breakdown.FormScore> ambiguous = Breakdown.of(view.scored()).forms().stream()
                .collect(Collectors.toMap(Breakdown.FormScore::form, score -> score));
        return new FormTable(
                view.layer(),
                view.catalogue().forms().entrySet().stream()
                        .map(form -> row(view, form.getKey(), form.getValue(), ambiguous.get(form.getKey())))
                        .sorted(Comparator.comparingInt(Row::mentions)
                                .reversed()
                                .thenComparing(Row::form))
                        .toList());
    }

    private static Row row(LayerView view, String form, int[] mentions, Breakdown.@Nullable FormScore score) {
        Tally senses = Tally.of(Labels.pick(view.labels().gold(), mentions));
        Catalogue.Entry top = view.entry(senses.ranked().get(0));
        long heldOut = Arrays.stream(mentions).filter(view::isHeldOut).count();
        long wrong = Arrays.stream(mentions).filter(view::isWrong).count();
        return new Row(
                form,
                mentions.length,
                senses.entities(),
                top.entity(),
                top.name(),
                score == null ? null : score.ambiguity(),
                score == null ? null : score.f1(),
                heldOut == 0 ? null : (double) (heldOut - wrong) / heldOut);
    }
}
