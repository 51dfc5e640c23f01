package dev.referent.corpus.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.referent.base.Texts;
import dev.referent.corpus.BadRecordException;
import dev.referent.corpus.Draft;
import dev.referent.corpus.Fields;
import dev.referent.corpus.SentenceParser;
import dev.referent.corpus.Span;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table's row or a mapped record, under our names. It has a list of {@code mentions}, or the fields of one mention, or
 * links in its text. A mention may have offsets, its text, or both.
 */
final class FlatRecord {
    private FlatRecord() {}

    /** Located already. */
    static Draft read(RawRecord raw, Fields record, Reading reading) throws BadRecordException {
        String text = record.text("text");
        List<Fields> mentions = mentions(record);
        if (mentions.isEmpty() && text.contains("[[") && !record.has("mentions")) {
            Draft linked = Links.parse(text);
            return SentenceParser.draft(record, linked.text(), linked.spans());
        }
        List<Span> counted = new ArrayList<>();
        List<Span> spans = new ArrayList<>();
        for (Fields mention : mentions) {
            String surface = mention.optional("surface");
            String type = mention.keyword("type");
            String label = mention.keyword("label");
            Span span = reading.options()
                    .labels()
                    .apply(new Span(0, 0, mention.keyword("entity"), label, mention.label("name"), surface));
            Span typed = type == null ? span : new Span(0, 0, span.entity(), type, span.name(), surface);
            if (surface != null && !mention.has("start") && !mention.has("end")) {
                spans.add(
                        search(text.replace('\u00A0', ' '), Texts.strip(surface).replace('\u00A0', ' '), typed));
            } else {
                int start = mention.integer("start");
                counted.add(typed.at(start, end(mention, start, surface)));
            }
        }
        Draft draft = SentenceParser.draft(record, text, counted);
        spans.addAll(reading.output().locate(raw, draft).spans());
        return draft.with(text, spans);
    }

    private static List<Fields> mentions(Fields record) throws BadRecordException {
        List<Fields> mentions = new ArrayList<>();
        for (JsonNode node : record.array("mentions")) {
            JsonNode object =
                    node.isTextual() ? JsonNodeFactory.instance.objectNode().set("surface", node) : node;
            mentions.add(JsonSpans.fields(object, mentions.size()));
        }
        if (!record.has("mentions")
                && Stream.of("start", "end", "surface", "entity").anyMatch(record::has)) {
            mentions.add(record);
        }
        return mentions;
    }

    private static int end(Fields mention, int start, @Nullable String surface) throws BadRecordException {
        if (mention.has("end") || (surface == null && !mention.has("length"))) {
            return mention.integer("end");
        }
        return start + (surface == null || mention.has("length") ? mention.integer("length") : Texts.length(surface));
    }

    /** The one place where the form stands as a word, or else the one place where it stands at all. */
    private static Span search(String text, String surface, Span span) throws BadRecordException {
        String form = Stream.of(Normalizer.Form.NFC, Normalizer.Form.NFD)
                .map(normal -> text.contains(surface) ? surface : Normalizer.normalize(surface, normal))
                .filter(spelling -> !spelling.isEmpty() && text.contains(spelling))
                .findFirst()
                .orElseThrow(
                        () -> new BadRecordException("the mention " + Texts.quoted(surface) + " is not in the text"));
        List<Integer> anywhere = new ArrayList<>();
        for (int at = text.indexOf(form); at >= 0; at = text.indexOf(form, at + form.length())) {
            anywhere.add(at);
        }
        List<Integer> words = anywhere.stream()
                .filter(at -> !WordBoundaries.cutAt(text, at) && !WordBoundaries.cutAt(text, at + form.length()))
                .toList();
        List<Integer> found = words.isEmpty() ? anywhere : words;
        if (found.size() > 1) {
            throw new BadRecordException("the mention " + Texts.quoted(surface) + " is in the text " + found.size()
                    + " times. Say which is meant with \"start\".");
        }
        return span.at(found.get(0), found.get(0) + form.length());
    }
}
