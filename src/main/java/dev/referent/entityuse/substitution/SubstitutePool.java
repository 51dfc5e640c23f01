package dev.referent.entityuse.substitution;

import dev.referent.base.Texts;
import dev.referent.corpus.Mention;
import dev.referent.corpus.Sentence;
import dev.referent.entityuse.Samples;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The forms of the texts being evaluated, to draw substitutes from. A form is never drawn for itself if another can be. */
final class SubstitutePool {
    private static final int MOST_FREQUENT = 100;

    private final List<String> distinct;
    private final List<String> frequent;

    /** A form for each occurrence. Mentions without a type count as one type. */
    private final Map<String, List<String>> byType = new HashMap<>();

    SubstitutePool(List<Sentence> texts) {
        Map<String, Integer> counts = new TreeMap<>(Texts.BY_CODE_POINT);
        for (Sentence text : texts) {
            for (Mention mention : Samples.outermost(text.mentions())) {
                counts.merge(text.form(mention), 1, Integer::sum);
                byType.computeIfAbsent(key(mention.type()), type -> new ArrayList<>())
                        .add(text.form(mention));
            }
        }
        byType.values().forEach(forms -> forms.sort(Texts.BY_CODE_POINT));
        distinct = List.copyOf(counts.keySet());
        frequent = counts.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .limit(MOST_FREQUENT)
                .map(Map.Entry::getKey)
                .sorted(Texts.BY_CODE_POINT)
                .toList();
    }

    int count() {
        return distinct.size();
    }

    int types() {
        return byType.size();
    }

    String any(String own, Random random) {
        return draw(distinct, own, random);
    }

    String frequent(String own, Random random) {
        return draw(frequent, own, random);
    }

    String ofType(@Nullable String type, String own, Random random) {
        return draw(Objects.requireNonNull(byType.get(key(type))), own, random);
    }

    /** The forms are sorted, so they are all the same if their ends are. */
    private static String draw(List<String> forms, String own, Random random) {
        boolean choice = !forms.get(0).equals(forms.get(forms.size() - 1));
        while (true) {
            String form = forms.get(random.nextInt(forms.size()));
            if (!choice || !form.equals(own)) {
                return form;
            }
        }
    }

    private static String key(@Nullable String type) {
        return Objects.requireNonNullElse(type, "");
    }
}
