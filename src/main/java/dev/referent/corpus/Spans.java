package dev.referent.corpus;

import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import org.jspecify.annotations.Nullable;

/** Checks a mention's offsets against its text, and guesses the cause where they are wrong. */
final class Spans {
    private static final String USE_CODE_POINTS = "; referent counts code points, as Python's str does.";

    private Spans() {}

    static void check(String text, Mention mention, @Nullable String surface) throws BadRecordException {
        String span = "mention " + mention.start() + "-" + mention.end();
        int length = Texts.length(text);
        if (mention.start() < 0) {
            throw new BadRecordException(span + " starts before the text. Offsets count from 0.");
        }
        if (mention.end() < mention.start()) {
            throw new BadRecordException(span + " ends before it starts. Are \"start\" and \"end\" swapped?");
        }
        if (mention.end() == mention.start()) {
            throw new BadRecordException(span + " is empty. \"end\" is the offset after the last character.");
        }
        if (mention.end() > length) {
            throw new BadRecordException(span + " ends past the text (" + Texts.count(length, "character") + ")."
                    + hint(text, mention, surface));
        }
        String covered = mention.surface(text);
        if (surface != null && !composed(covered).equals(composed(surface))) {
            throw new BadRecordException(span + " covers " + quoted(covered) + ", but its surface is " + quoted(surface)
                    + "." + hint(text, mention, surface));
        }
    }

    private static String hint(String text, Mention mention, @Nullable String surface) {
        int start = mention.start();
        int end = mention.end();
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        if (surface == null) {
            return end <= bytes.length ? " The offsets may count bytes or UTF-16 units" + USE_CODE_POINTS : "";
        }
        if (end <= text.length() && text.substring(start, end).equals(surface)) {
            return " The offsets count UTF-16 units" + USE_CODE_POINTS;
        }
        if (end <= bytes.length && new String(bytes, start, end - start, StandardCharsets.UTF_8).equals(surface)) {
            return " The offsets count UTF-8 bytes" + USE_CODE_POINTS;
        }
        String composed = composed(text);
        if (end <= Texts.length(composed) && mention.surface(composed).equals(composed(surface))) {
            return " The offsets fit the text in Unicode NFC, but its accents are saved apart.";
        }
        if (end < Texts.length(text)
                && new Mention(start, end + 1, null).surface(text).equals(surface)) {
            return " \"end\" is the offset after the last character.";
        }
        return "";
    }

    private static String composed(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC);
    }

    private static String quoted(String text) {
        return "\"" + Texts.shorten(text, 60) + "\"";
    }
}
