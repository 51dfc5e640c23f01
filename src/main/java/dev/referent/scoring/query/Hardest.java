package dev.referent.scoring.query;

import dev.referent.metrics.Labels;
import dev.referent.metrics.Tally;
import dev.referent.scoring.MentionIndex;
import dev.referent.scoring.Occurrence;
import dev.referent.scoring.layer.Breakdown;
import dev.referent.scoring.layer.ScoredLayer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The entities and ambiguous forms that one layer does worst on, with their mistakes as examples. */
public final class Hardest {
    private static final int LISTED = 20;
    private static final int CONFUSIONS = 3;
    private static final int EXAMPLES = 3;

    /** So many mentions of, or assigned to, an entity. */
    public record Share(String entity, @Nullable String name, int mentions) {}

    /**
     * An entity of low F1.
     *
     * @param confusedWith where its mentions went instead, the commonest first
     */
    public record Entity(
            String entity,
            @Nullable String name,
            int mentions,
            double variability,
            double f1,
            @Nullable Double heldOutF1,
            List<Share> confusedWith,
            List<ExampleMention> examples) {}

    /**
     * An ambiguous form of low F1.
     *
     * @param senses the entities that it names, the commonest first
     */
    public record Form(
            String form,
            int mentions,
            double ambiguity,
            double f1,
            double ari,
            List<Share> senses,
            List<ExampleMention> examples) {}

    private final ScoredLayer layer;
    private final MentionIndex index;
    private final Labels labels;
    private final Breakdown breakdown;

    /** Held out, where there are folds. */
    private final int[] assigned;

    public Hardest(ScoredLayer layer, MentionIndex index) {
        this.layer = layer;
        this.index = index;
        labels = layer.labels();
        breakdown = Breakdown.of(layer);
        assigned = Objects.requireNonNullElse(
                layer.evaluation().heldOut(), layer.evaluation().cluster());
    }

    /** By held-out F1 where there is one, and the larger first among equals. */
    public List<Entity> entities() {
        List<Breakdown.EntityScore> worst = breakdown.entities().stream()
                .sorted(Comparator.<Breakdown.EntityScore>comparingDouble(
                                score -> Objects.requireNonNullElse(score.heldOutF1(), score.f1()))
                        .thenComparingInt(score -> -score.mentions()))
                .limit(LISTED)
                .toList();
        List<int[]> mentions = worst.stream()
                .map(score -> labels.number(score.entity()))
                .map(e -> labels.where(i -> labels.gold()[i] == e))
                .toList();
        List<List<ExampleMention>> examples = examples(mentions);
        return IntStream.range(0, worst.size())
                .mapToObj(e -> {
                    Breakdown.EntityScore score = worst.get(e);
                    int[] instead = Arrays.stream(mentions.get(e))
                            .filter(this::wrong)
                            .map(i -> assigned[i])
                            .toArray();
                    return new Entity(
                            score.entity(),
                            index.name(score.entity()),
                            score.mentions(),
                            score.variability(),
                            score.f1(),
                            score.heldOutF1(),
                            shares(instead).limit(CONFUSIONS).toList(),
                            examples.get(e));
                })
                .toList();
    }

    /** By F1, and the larger first among equals. */
    public List<Form> forms() {
        List<Breakdown.FormScore> scores = breakdown.forms();
        List<Integer> worst = IntStream.range(0, scores.size())
                .boxed()
                .sorted(Comparator.<Integer>comparingDouble(f -> scores.get(f).f1())
                        .thenComparingInt(f -> -scores.get(f).mentions()))
                .limit(LISTED)
                .toList();
        List<int[]> mentions = worst.stream()
                .map(f -> layer.difficulty().ambiguousForms().get(f).mentions())
                .toList();
        List<List<ExampleMention>> examples = examples(mentions);
        return IntStream.range(0, worst.size())
                .mapToObj(f -> {
                    Breakdown.FormScore score = scores.get(worst.get(f));
                    return new Form(
                            score.form(),
                            score.mentions(),
                            score.ambiguity(),
                            score.f1(),
                            score.ari(),
                            shares(Labels.pick(labels.gold(), mentions.get(f))).toList(),
                            examples.get(f));
                })
                .toList();
    }

    private Stream<Share> shares(int[] entities) {
        Tally tally = Tally.of(entities);
        return tally.ranked().stream().map(e -> new Share(id(e), index.name(id(e)), tally.count(e)));
    }

    /** A few for each group of mentions, from one pass over the records. */
    private List<List<ExampleMention>> examples(List<int[]> groups) {
        Comparator<Integer> mistakesFirst = Comparator.<Integer, Boolean>comparing(i -> !wrong(i))
                .thenComparing(i -> index.keys().get(i));
        return groups.stream()
                .map(group -> Arrays.stream(group)
                        .boxed()
                        .sorted(mistakesFirst)
                        .limit(EXAMPLES)
                        .map(i -> example(index.occurrence(i)))
                        .toList())
                .toList();
    }

    private ExampleMention example(Occurrence occurrence) {
        int i = occurrence.number();
        return ExampleMention.of(
                occurrence, labels.mention(i).entity(), layer.evaluation().heldOut() == null ? null : id(assigned[i]));
    }

    private boolean wrong(int mention) {
        return assigned[mention] != labels.gold()[mention];
    }

    private String id(int entity) {
        return labels.entities().get(entity);
    }
}
