package dev.referent.corpus;

import dev.referent.base.Texts;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks a mention's offsets against its text, and guesses the cause where they are wrong. */
public final class Spans {
    private static final Pattern SPACES = Pattern.compile("[\\h\\v]+");

    private Spans() {}

    /** The draft with its spans as indices of its string. */
    public static Draft locate(Draft draft, OffsetUnit unit) throws BadRecordException {
        IntUnaryOperator indices = unit.indices(draft.text());
        List<Span> located = new ArrayList<>();
        for (Span span : draft.spans()) {
            Span found = find(draft.text(), span, indices);
            if (found == null) {
                throw new BadRecordException(
                        "mention " + span.start() + "-" + span.end() + problem(draft.text(), span, unit));
            }
            located.add(found);
        }
        return draft.with(draft.text(), located);
    }

    /** As {@link #locate}; empty where a span does not fit. */
    public static Optional<Draft> tryUnit(Draft draft, OffsetUnit unit) {
        IntUnaryOperator indices = unit.indices(draft.text());
        List<Span> located = new ArrayList<>();
        for (Span span : draft.spans()) {
            Span found = find(draft.text(), span, indices);
            if (found == null) {
                return Optional.empty();
            }
            located.add(found);
        }
        return Optional.of(draft.with(draft.text(), located));
    }

    /** A located span without the spaces at its edges. */
    public static Span trimmed(String text, Span span) throws BadRecordException {
        int start = span.start();
        int end = span.end();
        while (start < end && Texts.isSpace(text.charAt(start))) {
            start++;
        }
        while (start < end && Texts.isSpace(text.charAt(end - 1))) {
            end--;
        }
        if (start == end) {
            throw new BadRecordException("mention " + text.codePointCount(0, span.start()) + "-"
                    + text.codePointCount(0, span.end()) + " covers only spaces");
        }
        return span.at(start, end);
    }

    private static @Nullable Span find(String text, Span span, IntUnaryOperator indices) {
        if (span.start() < 0 || span.end() <= span.start()) {
            return null;
        }
        int start = indices.applyAsInt(span.start());
        int end = indices.applyAsInt(span.end());
        boolean fits = start >= 0
                && end >= 0
                && (span.surface() == null || readsAlike(text.substring(start, end), span.surface()));
        return fits ? span.at(start, end) : null;
    }

    private static boolean readsAlike(String covered, String surface) {
        return covered.equals(surface) || plain(covered).equals(plain(surface));
    }

    private static String plain(String text) {
        return SPACES.matcher(Normalizer.normalize(text, Normalizer.Form.NFC))
                .replaceAll(" ")
                .strip();
    }

    private static String problem(String text, Span span, OffsetUnit unit) {
        if (span.start() < 0) {
            return " starts before the text. Offsets count from 0.";
        }
        if (span.end() < span.start()) {
            return " ends before it starts. Are \"start\" and \"end\" swapped?";
        }
        if (span.end() == span.start()) {
            return " is empty. \"end\" is the offset after the last character.";
        }
        IntUnaryOperator indices = unit.indices(text);
        int start = indices.applyAsInt(span.start());
        int end = indices.applyAsInt(span.end());
        if (end == OffsetUnit.PAST_THE_END) {
            return " ends past the text (" + Texts.count(Texts.length(text), "character") + ")."
                    + hint(text, span, unit);
        }
        if (start < 0 || end < 0) {
            return " cuts a character in two, if offsets count " + unit.description() + "." + hint(text, span, unit);
        }
        return " covers " + Texts.quoted(text.substring(start, end)) + ", but its surface is "
                + Texts.quoted(String.valueOf(span.surface())) + "." + hint(text, span, unit);
    }

    private static String hint(String text, Span span, OffsetUnit tried) {
        for (OffsetUnit unit : OffsetUnit.values()) {
            if (find(text, span, unit.indices(text)) != null) {
                return " The offsets " + (span.surface() == null ? "may " : "") + "count " + unit.description()
                        + ", not " + tried.description() + ". For a file, pass --offsets " + unit + ".";
            }
        }
        IntUnaryOperator indices = tried.indices(text);
        if (span.surface() != null && find(text, span.at(span.start(), span.end() + 1), indices) != null) {
            return " \"end\" is the offset after the last character.";
        }
        boolean fromOne = span.surface() != null
                && (find(text, span.at(span.start() - 1, span.end()), indices) != null
                        || find(text, span.at(span.start() - 1, span.end() - 1), indices) != null);
        return fromOne ? " Offsets count from 0." : "";
    }
}
