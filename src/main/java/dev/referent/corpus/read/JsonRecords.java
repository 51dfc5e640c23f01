package dev.referent.corpus.read;

import com.fasterxml.jackson.databind.JsonNode;
import dev.referent.base.Texts;
import dev.referent.corpus.BadRecordException;
import dev.referent.corpus.Draft;
import dev.referent.corpus.Fields;
import dev.referent.corpus.JsonText;
import dev.referent.corpus.Limits;
import dev.referent.corpus.SentenceParser;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds each JSON record's format from its fields, and has that format read it. */
final class JsonRecords {
    private static final int FIELDS_LISTED = 10;

    private final Reading reading;

    /** That of the record before, which stands in where a record's own fields say nothing. */
    private @Nullable Format latest;

    JsonRecords(Reading reading) {
        this.reading = reading;
    }

    void read(RawRecord raw) {
        read(raw, CloudEvent.NONE);
    }

    /** @param envelope the attributes that came beside the record */
    void read(RawRecord raw, CloudEvent envelope) {
        reading.attempt(raw, () -> {
            JsonNode root = parse(raw);
            if (CloudEvent.wraps(root)) {
                read(raw, CloudEvent.data(root), CloudEvent.of(root));
            } else {
                read(raw, root, envelope);
            }
        });
    }

    private JsonNode parse(RawRecord raw) throws BadRecordException {
        if (latest == Format.REFERENT && !reading.options().split() && raw.size() > Limits.RECORD_BYTES) {
            throw new BadRecordException(Limits.tooLarge(raw.size()));
        }
        return JsonText.parse(reading.text(raw));
    }

    private void read(RawRecord raw, JsonNode root, CloudEvent event) throws BadRecordException {
        SentenceEmitter output = reading.output();
        if (!reading.options().map().isEmpty()) {
            reading.formats().add(Format.REFERENT);
            output.record(
                    raw,
                    event.complete(FlatRecord.read(raw, reading.options().map().apply(root), reading)));
            return;
        }
        JsonNode object = Spacy.isPair(root) ? Spacy.ofPair(root) : root;
        if (!object.isObject()) {
            throw new BadRecordException("a record must be a JSON object, such as one with \"text\" and \"mentions\"");
        }
        Fields record = new Fields(object, "the record");
        Format format = formatOf(record);
        reading.formats().add(format);
        latest = format;
        LabelKind labels = reading.options().labels();
        switch (format) {
            case ZELDA -> output.document(raw, Zelda.joined(output.locate(raw, Zelda.read(record)), reading.notes()));
            case SPACY -> output.document(raw, output.locate(raw, Spacy.read(record, labels)));
            case DOCCANO -> output.document(raw, output.locate(raw, Doccano.read(record, labels)));
            case ELEVANT -> output.document(raw, output.locate(raw, Elevant.read(record)));
            case BLINK -> output.part(raw, Blink.read(record), false);
            case HUGGINGFACE -> output.sentence(raw, HuggingFace.read(record, reading));
            case PRODIGY -> {
                if (Prodigy.isAccepted(record, reading.notes())) {
                    output.part(raw, output.locate(raw, Prodigy.read(record, labels)), true);
                }
            }
            case LABEL_STUDIO -> {
                Draft draft = LabelStudio.read(record, labels, reading.notes());
                if (draft != null) {
                    output.document(raw, output.locate(raw, draft));
                }
            }
            default -> own(raw, record, event);
        }
    }

    private void own(RawRecord raw, Fields record, CloudEvent event) throws BadRecordException {
        if (raw.size() > Limits.RECORD_BYTES && !reading.options().split()) {
            throw new BadRecordException(Limits.tooLarge(raw.size()));
        }
        reading.output().own(raw, event.complete(SentenceParser.draft(record)), event.equals(CloudEvent.NONE));
    }

    private Format formatOf(Fields record) throws BadRecordException {
        Format given = reading.options().format();
        Format format = given != null ? given : recognise(record);
        if (format != null) {
            return format;
        }
        if (latest != null) {
            return latest;
        }
        List<String> names = record.object().properties().stream()
                .limit(FIELDS_LISTED)
                .map(field -> Texts.quoted(field.getKey()))
                .toList();
        throw new BadRecordException(
                BadRecordException.Kind.NO_MENTIONS,
                "the record has no \"mentions\", and its fields " + names
                        + " fit no other format. Say where its text and mentions lie, as in --map text=/body.");
    }

    private static @Nullable Format recognise(Fields record) {
        if (record.has("mentions")) {
            return Format.REFERENT;
        }
        if (Zelda.recognise(record)) {
            return Format.ZELDA;
        }
        if (Blink.recognise(record)) {
            return Format.BLINK;
        }
        if (HuggingFace.recognise(record)) {
            return Format.HUGGINGFACE;
        }
        if (Elevant.recognise(record)) {
            return Format.ELEVANT;
        }
        if (LabelStudio.recognise(record)) {
            return Format.LABEL_STUDIO;
        }
        if (Prodigy.recognise(record)) {
            return Format.PRODIGY;
        }
        if (Spacy.recognise(record)) {
            return Format.SPACY;
        }
        return Doccano.recognise(record) ? Format.DOCCANO : null;
    }
}
