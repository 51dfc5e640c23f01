package dev.referent.consistency;

import dev.referent.base.Texts;
import dev.referent.corpus.Mention;
import dev.referent.corpus.Sentence;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How often each form, type and name occurs among one entity's mentions. Among equals, the first by code point wins. */
final class EntityCounts {
    private final NavigableMap<String, Integer> forms = new TreeMap<>(Texts.BY_CODE_POINT);
    private final NavigableMap<String, Integer> types = new TreeMap<>(Texts.BY_CODE_POINT);
    private final NavigableMap<String, Integer> names = new TreeMap<>(Texts.BY_CODE_POINT);
    private int mentions;

    /** Counts a mention in with 1, and out again with -1. */
    void count(Sentence sentence, Mention mention, int sign) {
        mentions += sign;
        add(forms, sentence.form(mention), sign);
        add(types, mention.type(), sign);
        add(names, mention.name(), sign);
    }

    int mentions() {
        return mentions;
    }

    Set<String> forms() {
        return forms.keySet();
    }

    @Nullable
    String type() {
        return commonest(types);
    }

    /** The first name that the records give, or else the commonest form. There must be a mention. */
    String name() {
        return names.isEmpty() ? Objects.requireNonNull(commonest(forms)) : names.firstKey();
    }

    private static @Nullable String commonest(Map<String, Integer> tally) {
        return tally.entrySet().stream()
                .reduce((first, next) -> next.getValue() > first.getValue() ? next : first)
                .map(Map.Entry::getKey)
                .orElse(null);
    }

    private static void add(Map<String, Integer> tally, @Nullable String key, int sign) {
        if (key != null) {
            tally.merge(key, sign, (a, b) -> a + b == 0 ? null : a + b);
        }
    }
}
