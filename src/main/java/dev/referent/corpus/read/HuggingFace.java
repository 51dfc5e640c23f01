package dev.referent.corpus.read;

import com.fasterxml.jackson.databind.JsonNode;
import dev.referent.base.Texts;
import dev.referent.corpus.BadRecordException;
import dev.referent.corpus.Draft;
import dev.referent.corpus.Fields;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A token classification data set as {@code to_json} writes it: {@code tokens} and {@code ner_tags}. */
final class HuggingFace {
    private static final String[] TOKENS = {"tokens", "words"};
    private static final String[] TAGS = {"ner_tags", "tags", "labels", "ner"};

    private HuggingFace() {}

    static boolean recognise(Fields record) {
        JsonNode tokens = record.get(record.oneOf(TOKENS));
        return tokens.isArray() && !tokens.path(0).isObject() && record.has(record.oneOf(TAGS));
    }

    /** Located already. */
    static Draft read(Fields record, Reading reading) throws BadRecordException {
        String tokensField = record.oneOf(TOKENS);
        String tagsField = record.oneOf(TAGS);
        record.required(tokensField);
        JsonNode tokens = record.array(tokensField);
        JsonNode tags = record.array(tagsField);
        if (tokens.size() != tags.size()) {
            throw new BadRecordException("the record has " + Texts.count(tokens.size(), "token") + ", but "
                    + Texts.count(tags.size(), "tag") + " in \"" + tagsField + "\"");
        }
        boolean bare = true;
        List<String> names = new ArrayList<>();
        for (JsonNode tag : tags) {
            String name = name(
                    JsonSpans.element(tag, tagsField, "the record"),
                    reading.options().tags());
            bare &= !Tags.hasPrefix(name);
            names.add(name);
        }
        Tags sentence = new Tags(bare, reading.options().labels(), reading.notes());
        for (int i = 0; i < tokens.size(); i++) {
            if (!tokens.get(i).isTextual() && !tokens.get(i).isNumber()) {
                throw record.wrongKind(tokensField, "strings throughout");
            }
            sentence.add(
                    Fields.wellFormed(Texts.strip(tokens.get(i).asText()), () -> "a token"), names.get(i), null, null);
        }
        Draft draft = sentence.draft();
        Draft labelled = JsonSpans.draft(record, draft.text(), draft.spans());
        // Their "id" counts sentences, and names no document.
        return record.has(record.oneOf("document", "doc_id", "document_id")) ? labelled : labelled.in(null, 0);
    }

    private static String name(@Nullable String tag, List<String> names) throws BadRecordException {
        if (tag == null) {
            throw new BadRecordException("a token has no tag");
        }
        return Tags.named(tag, names);
    }
}
