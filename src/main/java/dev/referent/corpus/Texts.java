package dev.referent.corpus;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Locale;

/** Small helpers for users' text, and for messages about it. */
public final class Texts {
    /** Order by code point. {@link String#compareTo} differs from it beyond the basic plane. */
    public static final Comparator<String> BY_CODE_POINT =
            (a, b) -> Arrays.compare(a.codePoints().toArray(), b.codePoints().toArray());

    private Texts() {}

    public static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    /** At most {@code limit} code points, with an ellipsis where there were more. */
    public static String shorten(String text, int limit) {
        return length(text) <= limit ? text : text.substring(0, text.offsetByCodePoints(0, limit)) + "…";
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
