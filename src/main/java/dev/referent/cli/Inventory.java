package dev.referent.cli;

import dev.referent.base.Hashes;
import dev.referent.base.Texts;
import dev.referent.corpus.Mention;
import dev.referent.corpus.Place;
import dev.referent.corpus.Sentence;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code inspect} shows of a corpus. It holds each id's hash and each form, and no text but a few examples. */
final class Inventory {
    private static final int FORMS_LISTED = 10;
    private static final int LABELS_LISTED = 8;
    private static final int EXAMPLES = 5;
    private static final int EXAMPLE_LENGTH = 300;

    /** Each id's latest mentions, as tallies to take back if the id comes again. */
    private final Map<Long, Counted> byId = new HashMap<>();

    /** One instance of each label, which millions of sentences may share. */
    private final Map<Use, Use> uses = new HashMap<>();

    private final Map<String, String> names = new HashMap<>();
    private final Set<Long> documents = new HashSet<>();

    /** Those of lowest hash: a fair sample, and the same each time. */
    private final TreeMap<Long, String> examples = new TreeMap<>();

    private long repeats;

    private record Use(
            String form, @Nullable String entity, @Nullable String type) {}

    private record Counted(List<Use> mentions, @Nullable String topic) {}

    private record Form(String form, long mentions, long others, Map<String, Long> entities) {}

    void add(Place place, Sentence sentence) {
        List<Use> mentions = new ArrayList<>();
        for (Mention mention : sentence.mentions()) {
            mentions.add(uses.computeIfAbsent(
                    new Use(sentence.form(mention), mention.entity(), mention.type()), use -> use));
            if (mention.entity() != null && mention.name() != null) {
                names.putIfAbsent(mention.entity(), mention.name());
            }
        }
        long key = Hashes.seed(sentence.corpus() + "/" + sentence.id());
        if (byId.put(key, new Counted(List.copyOf(mentions), sentence.topic())) != null) {
            repeats++;
        }
        if (sentence.document() != null) {
            documents.add(Hashes.seed(sentence.document()));
        }
        if (!mentions.isEmpty() && (examples.size() < EXAMPLES || key <= examples.lastKey())) {
            examples.put(key, place + ": " + Texts.shorten(marked(sentence), EXAMPLE_LENGTH));
            if (examples.size() > EXAMPLES) {
                examples.pollLastEntry();
            }
        }
    }

    long sentences() {
        return byId.size();
    }

    List<String> describe(int minMentions, long refused) {
        Map<String, Long> entities = tally(mentions().map(Use::entity));
        List<Long> scored =
                entities.values().stream().filter(count -> count >= minMentions).toList();
        List<String> lines = new ArrayList<>();
        lines.add("");
        lines.add("Sentences  " + number(sentences())
                + (documents.isEmpty() ? "" : " in " + Texts.count(documents.size(), "document"))
                + (repeats == 0 ? "" : ", and " + number(repeats) + " more that repeat one or its id"));
        lines.add(
                "Mentions   " + number(mentions().count()) + ", " + number(sum(entities.values())) + " with an entity");
        lines.add("Entities   " + number(entities.size()));
        lines.add("Scored     " + Texts.count(sum(scored), "mention") + " of the "
                + Texts.count(scored.size(), "entity", "entities") + " with " + minMentions + " or more");
        addList(lines, "Types      ", tally(mentions().map(Use::type)));
        addList(lines, "Topics     ", tally(byId.values().stream().map(Counted::topic)));
        lines.add("Refused    " + Texts.count(refused, "record"));
        addSection(lines, "Hardest forms, by the mentions that are not of their commonest entity", hardestForms());
        addSection(lines, "Marked sentences", List.copyOf(examples.values()));
        return lines;
    }

    private Stream<Use> mentions() {
        return byId.values().stream().flatMap(counted -> counted.mentions().stream());
    }

    private List<String> hardestForms() {
        Map<String, Map<String, Long>> byForm = new HashMap<>();
        mentions()
                .filter(use -> use.entity() != null)
                .forEach(use -> byForm.computeIfAbsent(use.form(), form -> new HashMap<>())
                        .merge(use.entity(), 1L, Long::sum));
        return byForm.entrySet().stream()
                .filter(form -> form.getValue().size() > 1)
                .map(form -> {
                    long all = sum(form.getValue().values());
                    return new Form(
                            form.getKey(),
                            all,
                            all - Collections.max(form.getValue().values()),
                            form.getValue());
                })
                .sorted(Comparator.comparingLong(Form::others)
                        .thenComparingLong(Form::mentions)
                        .reversed()
                        .thenComparing(Form::form))
                .limit(FORMS_LISTED)
                .map(form -> Texts.quoted(form.form()) + ", " + Texts.count(form.mentions(), "mention") + ": "
                        + commonest(form.entities(), id -> names.containsKey(id) ? id + " " + names.get(id) : id))
                .toList();
    }

    /** In the notation of the links format, with a type where there is no entity. */
    private static String marked(Sentence sentence) {
        List<Mention> outerFirst = sentence.mentions().stream()
                .sorted(Comparator.comparingInt(Mention::start).thenComparingInt(mention -> -mention.end()))
                .toList();
        Map<Integer, String> marks = new HashMap<>();
        outerFirst.forEach(mention -> marks.merge(mention.end(), "]]", String::concat));
        for (Mention mention : outerFirst) {
            String label = mention.entity() != null
                    ? mention.entity()
                    : mention.type() != null ? "(" + mention.type() + ")" : "";
            marks.merge(mention.start(), "[[" + label + "|", String::concat);
        }
        StringBuilder marked = new StringBuilder();
        int[] points = sentence.text().codePoints().toArray();
        for (int i = 0; i < points.length; i++) {
            marked.append(marks.getOrDefault(i, "")).appendCodePoint(points[i]);
        }
        return marked.append(marks.getOrDefault(points.length, "")).toString();
    }

    private static Map<String, Long> tally(Stream<@Nullable String> labels) {
        return labels.filter(Objects::nonNull).collect(Collectors.groupingBy(label -> label, Collectors.counting()));
    }

    private static String commonest(Map<String, Long> tally, UnaryOperator<String> name) {
        return tally.entrySet().stream()
                        .sorted(Map.Entry.<String, Long>comparingByValue()
                                .reversed()
                                .thenComparing(Map.Entry.comparingByKey()))
                        .limit(LABELS_LISTED)
                        .map(label ->
                                Texts.shorten(name.apply(label.getKey()), 60) + " (" + number(label.getValue()) + ")")
                        .collect(Collectors.joining(", "))
                + (tally.size() > LABELS_LISTED ? " and " + (tally.size() - LABELS_LISTED) + " more" : "");
    }

    private static void addList(List<String> lines, String title, Map<String, Long> tally) {
        if (!tally.isEmpty()) {
            lines.add(title + commonest(tally, label -> label));
        }
    }

    private static void addSection(List<String> lines, String title, List<String> items) {
        if (!items.isEmpty()) {
            lines.addAll(List.of("", title));
            items.forEach(item -> lines.add("  " + item));
        }
    }

    private static long sum(Collection<Long> counts) {
        return counts.stream().mapToLong(count -> count).sum();
    }

    private static String number(long n) {
        return String.format(Locale.ROOT, "%,d", n);
    }
}
