package dev.referent.scoring.query;

import dev.referent.base.Texts;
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
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
            @Nullable String givenName,
            @Nullable String type,
            int[] mentions,
            List<FormCount> forms) {
        public String name() {
            return givenName != null ? givenName : forms.get(0).form();
        }
    }

    private final Labels labels;
    private final List<Entry> entries = new ArrayList<>();
    private final Map<String, Entry> byId = new HashMap<>();
    private final Map<String, int[]> byForm;

    Catalogue(Labels labels, RowNotes notes) {
        this.labels = labels;
        byForm = group(i -> labels.mention(i).form());
        Map<String, int[]> byEntity = group(i -> labels.mention(i).entity());
        for (String entity : labels.entities()) {
            Entry entry = describe(entity, Objects.requireNonNull(byEntity.get(entity)), notes);
            entries.add(entry);
            byId.put(entity, entry);
        }
    }

    Labels labels() {
        return labels;
    }

    /** By entity number. */
    List<Entry> entries() {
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
    Map<String, int[]> forms() {
        return Collections.unmodifiableMap(byForm);
    }

    private Entry describe(String entity, int[] mentions, RowNotes notes) {
        List<RowNotes.Note> given = Arrays.stream(mentions)
                .mapToObj(i -> notes.at(labels.mention(i).row()))
                .toList();
        return new Entry(
                entity,
                labels.number(entity),
                given.stream()
                        .distinct()
                        .map(RowNotes.Note::name)
                        .filter(Objects::nonNull)
                        .min(Texts.BY_CODE_POINT)
                        .orElse(null),
                commonestFirst(given.stream().map(RowNotes.Note::type).filter(Objects::nonNull))
                        .map(Map.Entry::getKey)
                        .findFirst()
                        .orElse(null),
                mentions,
                commonestFirst(Arrays.stream(mentions)
                                .mapToObj(i -> labels.mention(i).form()))
                        .map(form -> new FormCount(form.getKey(), form.getValue()))
                        .toList());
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

    private static Stream<Map.Entry<String, Integer>> commonestFirst(Stream<String> texts) {
        return texts.collect(Collectors.toMap(text -> text, unused -> 1, Integer::sum)).entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue(Comparator.reverseOrder())
                        .thenComparing(Map.Entry::getKey, Texts.BY_CODE_POINT));
    }
}
