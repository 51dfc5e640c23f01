package dev.referent.app;

import dev.referent.app.CorpusSummary.AmbiguousForm;
import dev.referent.base.Hashes;
import dev.referent.base.Texts;
import dev.referent.corpus.Mention;
import dev.referent.corpus.Place;
import dev.referent.corpus.Sentence;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tallies a corpus for its summary. It holds each id's hash and each form, and no text but a few examples. */
final class CorpusInventory {
    private static final int FORMS_LISTED = 10;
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

    private record Use(
            String form, @Nullable String entity, @Nullable String type) {}

    private record Counted(List<Use> mentions, @Nullable String topic) {}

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
        byId.put(key, new Counted(List.copyOf(mentions), sentence.topic()));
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

    CorpusSummary summary(RecordCounts records) {
        return new CorpusSummary(
                records,
                byId.size(),
                documents.size(),
                mentions().count(),
                tally(mentions().map(Use::entity)),
                names,
                tally(mentions().map(Use::type)),
                tally(byId.values().stream().map(Counted::topic)),
                hardestForms(),
                List.copyOf(examples.values()));
    }

    private Stream<Use> mentions() {
        return byId.values().stream().flatMap(counted -> counted.mentions().stream());
    }

    private List<AmbiguousForm> hardestForms() {
        Map<String, Map<String, Long>> byForm = new HashMap<>();
        mentions()
                .filter(use -> use.entity() != null)
                .forEach(use -> byForm.computeIfAbsent(use.form(), form -> new HashMap<>())
                        .merge(use.entity(), 1L, Long::sum));
        return byForm.entrySet().stream()
                .filter(form -> form.getValue().size() > 1)
                .map(form -> new AmbiguousForm(form.getKey(), form.getValue()))
                .sorted(Comparator.comparingLong(AmbiguousForm::ofRarerEntities)
                        .thenComparingLong(AmbiguousForm::mentions)
                        .reversed()
                        .thenComparing(AmbiguousForm::form))
                .limit(FORMS_LISTED)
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
}
