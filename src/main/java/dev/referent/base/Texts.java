package dev.referent.base;

import java.text.Normalizer;
import java.util.Comparator;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Small helpers for users' text, and for messages about it. */
public final class Texts {
    /** Order by code point. {@link String#compareTo} differs from it beyond the basic plane. */
    public static final Comparator<String> BY_CODE_POINT = Texts::compareCodePoints;

    private Texts() {}

    private static int compareCodePoints(String a, String b) {
        int i = 0;
        while (i < a.length() && i < b.length() && a.codePointAt(i) == b.codePointAt(i)) {
            i += Character.charCount(a.codePointAt(i));
        }
        return i < a.length() && i < b.length()
                ? Integer.compare(a.codePointAt(i), b.codePointAt(i))
                : Integer.compare(a.length(), b.length());
    }

    public static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    /** At most {@code limit} code points, with an ellipsis where there were more. */
    public static String shorten(String text, int limit) {
        return length(text) <= limit ? text : text.substring(0, text.offsetByCodePoints(0, limit)) + "…";
    }

    /** The start of the text, in quotes, for a message. */
    public static String quoted(String text) {
        return "\"" + shorten(text, 60) + "\"";
    }

    /** Any white space, the no-break kinds included. */
    public static boolean isSpace(int c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0x85;
    }

    /** Whether the code point is an accent or the like, or a later part of a Hangul syllable. */
    public static boolean joinsPrevious(int c) {
        int type = Character.getType(c);
        return type == Character.NON_SPACING_MARK
                || type == Character.COMBINING_SPACING_MARK
                || type == Character.ENCLOSING_MARK
                || (c >= 0x1160 && c <= 0x11FF);
    }

    public static String strip(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isSpace(text.charAt(start))) {
            start++;
        }
        while (start < end && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    /** A label in NFC and without spaces at its ends, either of which could make two things of one; null if empty. */
    public static @Nullable String keyword(String text) {
        String stripped = strip(text);
        return stripped.isEmpty() ? null : Normalizer.normalize(stripped, Normalizer.Form.NFC);
    }

    /** The text on one line, with nothing that a terminal would obey. */
    public static String printable(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ");
    }

    /** "1 record" or "1,200 records". */
    public static String count(long n, String one, String many) {
        return String.format(Locale.ROOT, "%,d %s", n, n == 1 ? one : many);
    }

    public static String count(long n, String noun) {
        return count(n, noun, noun + "s");
    }
}
