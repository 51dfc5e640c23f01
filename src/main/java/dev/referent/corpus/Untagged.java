package dev.referent.corpus;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.referent.base.Json;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;

/**
 * Records that have a text and no {@code mentions}. The readers refuse them, and keep their bytes, so whoever has a
 * tagger or needs no mentions can take them after all.
 */
public final class Untagged {
    /** How the reason starts where nothing else was found wrong with a record. */
    private static final String REASON = "the record has no \"mentions\"";

    private Untagged() {}

    /**
     * The refused record as a sentence with no mentions yet.
     *
     * @param size that of the whole record, of which there may be only the start
     * @throws BadRecordException the refusal, if it had another cause, or else what is wrong with the other fields
     */
    public static Sentence parse(byte[] record, long size, BadRecordException refusal) throws BadRecordException {
        if (!refusal.reason().startsWith(REASON)) {
            throw refusal;
        }
        if (size > record.length) {
            throw new BadRecordException(Limits.tooLarge(size));
        }
        try {
            if (JsonText.parse(decode(record)) instanceof ObjectNode object && object.has("text")) {
                object.putArray("mentions");
                return SentenceParser.parse(Json.bytes(object));
            }
        } catch (CharacterCodingException e) {
            throw new BadRecordException("the record is not UTF-8. Save the text as UTF-8.");
        }
        throw refusal;
    }

    /** The entry's sentence, whether or not its record has {@code mentions}. */
    public static Sentence of(Entry entry) throws BadRecordException {
        try {
            return entry.require();
        } catch (BadRecordException e) {
            return parse(entry.bytes(), entry.size(), e);
        }
    }

    private static String decode(byte[] bytes) throws CharacterCodingException {
        return StandardCharsets.UTF_8
                .newDecoder()
                .decode(ByteBuffer.wrap(bytes))
                .toString();
    }
}
