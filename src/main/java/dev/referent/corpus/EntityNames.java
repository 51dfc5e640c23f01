package dev.referent.corpus;

import dev.referent.base.Texts;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** What to call an entity: the name that its mentions give, or else its commonest form. Not thread-safe. */
public final class EntityNames {
    private final Map<String, String> given = new HashMap<>();
    private final Map<String, Map<String, Integer>> forms = new HashMap<>();

    public void add(String entity, @Nullable String name, String form) {
        if (name != null) {
            given.merge(entity, name, BinaryOperator.minBy(Texts.BY_CODE_POINT));
        }
        forms.computeIfAbsent(entity, unused -> new HashMap<>()).merge(form, 1, Integer::sum);
    }

    /** Among equals, the first by code point. Null for an entity that was never added. */
    public @Nullable String of(String entity) {
        if (given.containsKey(entity)) {
            return given.get(entity);
        }
        return forms.getOrDefault(entity, Map.of()).entrySet().stream()
                .min(Map.Entry.<String, Integer>comparingByValue()
                        .reversed()
                        .thenComparing(Map.Entry::getKey, Texts.BY_CODE_POINT))
                .map(Map.Entry::getKey)
                .orElse(null);
    }
}
