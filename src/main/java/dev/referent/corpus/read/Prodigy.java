package dev.referent.corpus.read;

import com.fasterxml.jackson.databind.JsonNode;
import dev.referent.base.Texts;
import dev.referent.corpus.BadRecordException;
import dev.referent.corpus.Draft;
import dev.referent.corpus.Fields;
import dev.referent.corpus.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Prodigy's tasks: {@code spans}, an {@code answer} and, from a choice among entities, {@code accept}. */
final class Prodigy {
    private Prodigy() {}

    static boolean recognise(Fields record) {
        return record.has("_task_hash") || record.get("spans").isArray();
    }

    static boolean isAccepted(Fields record, Notes notes) throws BadRecordException {
        String answer = answer(record);
        if (answer.equals("reject") || answer.equals("ignore")) {
            notes.count("Skipped a task whose answer is \"" + answer + "\"");
            return false;
        }
        if (!answer.equals("accept")) {
            throw record.wrongKind("answer", "accept, reject or ignore");
        }
        return true;
    }

    static Draft read(Fields record, LabelKind labels) throws BadRecordException {
        String text = record.text("text");
        String choice = JsonSpans.single(record, "accept");
        List<Span> spans = new ArrayList<>();
        int index = 0;
        for (JsonNode node : record.array("spans")) {
            Fields fields = JsonSpans.fields(node, index++);
            if (answer(fields).equals("accept")) {
                Span span = JsonSpans.span(fields);
                spans.add(choice == null ? labels.apply(span) : span.withEntity(choice));
            }
        }
        if (choice != null && spans.size() > 1) {
            throw new BadRecordException("\"accept\" holds " + Texts.quoted(choice) + ", but the task has "
                    + spans.size() + " spans, and does not say which is meant");
        }
        Draft draft = JsonSpans.draft(record, text, spans);
        return choice != null && index == 0 ? draft.withTopic(choice) : draft;
    }

    private static String answer(Fields fields) throws BadRecordException {
        return WordBoundaries.key(Objects.requireNonNullElse(fields.keyword("answer"), "accept"));
    }
}
