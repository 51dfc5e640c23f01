package dev.referent.corpus.read;

import dev.referent.corpus.BadRecordException;
import dev.referent.corpus.Limits;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Decodes a file's records: as UTF-8, or as Windows-1252 where nothing speaks against it. */
public final class TextDecoder {
    private static final Charset WINDOWS = Charset.forName("windows-1252");

    /** Western text has few accents in a row. Cyrillic or Chinese, misread, has nothing else. */
    private static final int MOST_HIGH_BYTES_IN_A_ROW = 3;

    private final Notes notes;
    private @Nullable Charset seen;
    private boolean foreign;

    TextDecoder(Notes notes) {
        this.notes = notes;
    }

    /** A small file that is not a corpus, by the same rule. */
    public static String text(byte[] file) throws BadRecordException {
        return new TextDecoder(new Notes()).decode(file);
    }

    String decode(RawRecord raw) throws BadRecordException {
        if (raw.size() > raw.bytes().length) {
            throw new BadRecordException(Limits.documentTooLarge(raw.size()));
        }
        return decode(raw.bytes());
    }

    private String decode(byte[] bytes) throws BadRecordException {
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        try {
            String text = StandardCharsets.UTF_8.newDecoder().decode(buffer).toString();
            if (seen == null && text.length() < bytes.length) {
                seen = StandardCharsets.UTF_8;
            }
            return text.startsWith("\uFEFF") ? text.substring(1) : text; // files that were joined keep their marks
        } catch (CharacterCodingException e) {
            return windows(bytes, buffer.position());
        }
    }

    /** Whether every record so far was UTF-8. */
    boolean isUtf8() {
        return !WINDOWS.equals(seen);
    }

    private String windows(byte[] bytes, int bad) throws BadRecordException {
        String cause = "byte " + (bad + 1) + " is not UTF-8";
        if (StandardCharsets.UTF_8.equals(seen)
                || (seen == null && new String(bytes, 0, bad, StandardCharsets.UTF_8).length() < bad)) {
            throw new BadRecordException(cause + ", though the text before it is. Save all of it as UTF-8.");
        }
        String text = new String(bytes, WINDOWS);
        foreign |= seen == null && !isWestern(text);
        if (foreign || !isWestern(text)) {
            throw new BadRecordException(cause + ", and the text does not look like Windows-1252. Save it as UTF-8.");
        }
        seen = WINDOWS;
        notes.count("Read text that is not UTF-8 as Windows-1252");
        return text;
    }

    private static boolean isWestern(String text) {
        int run = 0;
        for (int i = 0; i < text.length(); i++) {
            run = text.charAt(i) < 0x80 ? 0 : run + 1;
            if (run > MOST_HIGH_BYTES_IN_A_ROW || text.charAt(i) == '\uFFFD') {
                return false;
            }
        }
        return true;
    }
}
