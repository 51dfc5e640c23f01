package dev.referent.corpus;

import dev.referent.base.Texts;
import java.util.Collections;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How often each form, type and name occurs among one entity's mentions. Among equals, the first by code point wins. */
public final class EntityProfile {
    private final NavigableMap<String, Integer> forms = new TreeMap<>(Texts.BY_CODE_POINT);
    private final NavigableMap<String, Integer> types = new TreeMap<>(Texts.BY_CODE_POINT);
    private final NavigableMap<String, Integer> names = new TreeMap<>(Texts.BY_CODE_POINT);
    private int mentions;

    /** Counts a mention in with 1, and out again with -1. */
    public void count(String form, @Nullable String type, @Nullable String name, int sign) {
        mentions += sign;
        add(forms, form, sign);
        add(types, type, sign);
        add(names, name, sign);
    }

    public int mentions() {
        return mentions;
    }

    /** How often each occurs, by code point. */
    public Map<String, Integer> forms() {
        return Collections.unmodifiableMap(forms);
    }

    /** The commonest. */
    public @Nullable String type() {
        return commonest(types);
    }

    /** The first that the records give. */
    public @Nullable String givenName() {
        return names.isEmpty() ? null : names.firstKey();
    }

    /** What the entity is called everywhere: its given name, or else its commonest form. There must be a mention. */
    public String name() {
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
