package dev.referent.cli;

import dev.referent.app.CorpusSummary;
import dev.referent.base.Texts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The summary of {@code inspect} for a terminal. */
final class InspectText {
    private static final int LABELS_LISTED = 8;

    private InspectText() {}

    static List<String> lines(CorpusSummary corpus, int minMentions) {
        Collection<Long> counts = corpus.entities().values();
        List<Long> scored =
                counts.stream().filter(count -> count >= minMentions).toList();
        long repeats = corpus.records().accepted() - corpus.sentences();
        List<String> lines = new ArrayList<>();
        lines.add("");
        lines.add("Sentences  " + number(corpus.sentences())
                + (corpus.documents() == 0 ? "" : " in " + Texts.count(corpus.documents(), "document"))
                + (repeats == 0 ? "" : ", and " + number(repeats) + " more that repeat one or its id"));
        lines.add("Mentions   " + number(corpus.mentions()) + ", " + number(sum(counts)) + " with an entity");
        lines.add("Entities   " + number(counts.size()));
        lines.add("Scored     " + Texts.count(sum(scored), "mention") + " of the "
                + Texts.count(scored.size(), "entity", "entities") + " with " + minMentions + " or more");
        addList(lines, "Types      ", corpus.types());
        addList(lines, "Topics     ", corpus.topics());
        lines.add("Refused    " + Texts.count(corpus.records().refused(), "record"));
        addSection(lines, "Hardest forms, by the mentions that are not of their commonest entity", forms(corpus));
        addSection(lines, "Marked sentences", corpus.examples());
        return lines;
    }

    private static List<String> forms(CorpusSummary corpus) {
        Map<String, String> names = corpus.names();
        return corpus.hardestForms().stream()
                .map(form -> Texts.quoted(form.form()) + ", " + Texts.count(form.mentions(), "mention") + ": "
                        + commonest(form.entities(), id -> names.containsKey(id) ? id + " " + names.get(id) : id))
                .toList();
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
