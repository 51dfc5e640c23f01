package dev.referent.scoring.layer;

import dev.referent.corpus.EntityProfile;
import dev.referent.metrics.LabelledMention;
import dev.referent.metrics.Labels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The entities and forms among one revision's scored mentions. Immutable. */
public final class Catalogue {

    /** So many mentions have this form. */
    public record FormCount(String form, int mentions) {}

    /**
     * What is known of an entity, whatever the layer.
     *
     * @param givenName of several that its mentions give, the first by code point
     * @param type the commonest
     * @param mentions their numbers, ascending
     * @param forms the commonest first
     */
    public record Entry(
            String entity,
            int number,
            String name,
            @Nullable String givenName,
            @Nullable String type,
            int[] mentions,
            List<FormCount> forms) {}

    private final Labels labels;
    private final List<Entry> entries = new ArrayList<>();
    private final Map<String, Entry> byId = new HashMap<>();
    private final Map<String, int[]> byForm;

    Catalogue(Labels labels) {
        this.labels = labels;
        byForm = group(i -> labels.mention(i).form());
        Map<String, int[]> byEntity = group(i -> labels.mention(i).entity());
        for (String entity : labels.entities()) {
            Entry entry = describe(entity, Objects.requireNonNull(byEntity.get(entity)));
            entries.add(entry);
            byId.put(entity, entry);
        }
    }

    public Labels labels() {
        return labels;
    }

    /** By entity number. */
    public List<Entry> entries() {
        return Collections.unmodifiableList(entries);
    }

    public Optional<Entry> find(String entity) {
        return Optional.ofNullable(byId.get(entity));
    }

    /** An entity that has joined since goes by its id. */
    public String name(String entity) {
        return find(entity).map(Entry::name).orElse(entity);
    }

    /** Each form's mentions, ascending. */
    public Map<String, int[]> forms() {
        return Collections.unmodifiableMap(byForm);
    }

    private Entry describe(String entity, int[] mentions) {
        EntityProfile profile = LabelledMention.profile(Arrays.stream(mentions).mapToObj(labels::mention));
        List<FormCount> forms = profile.forms().entrySet().stream()
                .map(form -> new FormCount(form.getKey(), form.getValue()))
                .sorted(Comparator.comparingInt(form -> -form.mentions()))
                .toList();
        return new Entry(
                entity, labels.number(entity), profile.name(), profile.givenName(), profile.type(), mentions, forms);
    }

    private Map<String, int[]> group(IntFunction<String> key) {
        Map<String, IntStream.Builder> growing = new LinkedHashMap<>();
        for (int i = 0; i < labels.size(); i++) {
            growing.computeIfAbsent(key.apply(i), unused -> IntStream.builder()).add(i);
        }
        Map<String, int[]> groups = new LinkedHashMap<>();
        growing.forEach((name, mentions) -> groups.put(name, mentions.build().toArray()));
        return groups;
    }
}
