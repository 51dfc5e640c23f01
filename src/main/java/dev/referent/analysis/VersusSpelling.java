package dev.referent.analysis;

import dev.referent.metrics.Bootstrap;
import dev.referent.metrics.Interval;
import dev.referent.metrics.Labels;
import dev.referent.metrics.Spelling;
import dev.referent.metrics.Tally;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The held-out accuracy of a layer and of the spelling baseline, on one kind of form. The scores are null without a
 * mention of that kind. Mentions whose entity is absent from training are left out.
 *
 * @param difference the model's accuracy less that of spelling
 */
public record VersusSpelling(
        Spelling.Kind forms,
        int mentions,
        @Nullable Double model,
        @Nullable Double spelling,
        @Nullable Interval difference,
        Verdict verdict) {

    static VersusSpelling of(Spelling.Kind kind, Labels labels, int[] assigned, Spelling.Answers answers) {
        int[] mentions = labels.where(i -> answers.kinds()[i] == kind && answers.learnable()[i]);
        if (mentions.length == 0) {
            return new VersusSpelling(kind, 0, null, null, null, Verdict.NONE);
        }
        int[] gold = Labels.pick(labels.gold(), mentions);
        List<Bootstrap> both = Bootstrap.accuracy(
                gold, List.of(Labels.pick(assigned, mentions), Labels.pick(answers.assigned(), mentions)));
        Bootstrap model = both.get(0);
        Bootstrap spelling = both.get(1);
        Interval difference = model.minus(spelling).interval();
        return new VersusSpelling(
                kind,
                mentions.length,
                model.value(),
                spelling.value(),
                difference,
                Verdict.of(difference, Tally.of(gold).entities()));
    }
}
