package dev.referent.metrics;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.referent.base.Texts;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** What a form's spelling alone says about its entity, learned from some training mentions. */
public final class Spelling {
    /** What the training mentions know of a form. */
    public enum Kind {
        UNAMBIGUOUS,
        AMBIGUOUS,
        UNSEEN;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final Map<String, Tally> senses = new HashMap<>();
    private final Tally entities = new Tally();
    private final NearestForm forms;

    private Spelling(Labels labels, int[] training) {
        for (int i : training) {
            senses.computeIfAbsent(labels.mention(i).form(), unused -> new Tally())
                    .add(labels.gold()[i]);
            entities.add(labels.gold()[i]);
        }
        forms = new NearestForm(senses.entrySet().stream()
                .sorted(Comparator.<Map.Entry<String, Tally>>comparingInt(
                                form -> -form.getValue().total())
                        .thenComparing(Map.Entry::getKey, Texts.BY_CODE_POINT))
                .map(Map.Entry::getKey)
                .toList());
    }

    /**
     * The baseline's answers, for each mention with its fold held out.
     *
     * @param learnable whether the mention's entity occurs in the other folds
     */
    public record Answers(int[] assigned, Kind[] kinds, boolean[] learnable) {}

    /** Empty where nothing can be held out. */
    public static Optional<Answers> heldOut(Labels labels) {
        Kind[] kinds = new Kind[labels.size()];
        boolean[] learnable = new boolean[labels.size()];
        return HeldOut.byFold(labels, (fold, held) -> {
                    Spelling spelling = new Spelling(labels, HeldOut.training(labels, fold));
                    Map<String, Integer> answers = new HashMap<>();
                    for (int i : held) {
                        kinds[i] = spelling.kind(labels.mention(i).form());
                        learnable[i] = spelling.entities.count(labels.gold()[i]) > 0;
                    }
                    return Arrays.stream(held)
                            .map(i -> answers.computeIfAbsent(labels.mention(i).form(), spelling::entity))
                            .toArray();
                })
                .map(assigned -> new Answers(assigned, kinds, learnable));
    }

    private Kind kind(String form) {
        Tally named = senses.get(form);
        return named == null ? Kind.UNSEEN : named.entities() > 1 ? Kind.AMBIGUOUS : Kind.UNAMBIGUOUS;
    }

    /** Ties go as they do between centroids. A form that resembles no other gets the most frequent entity. */
    private int entity(String form) {
        Optional<String> known = senses.containsKey(form) ? Optional.of(form) : forms.nearest(form);
        return known.map(senses::get)
                .orElse(entities)
                .ranked(entities.mostFrequentFirst().thenComparing(Comparator.naturalOrder()))
                .get(0);
    }
}
