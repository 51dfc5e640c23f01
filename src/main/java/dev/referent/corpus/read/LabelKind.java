package dev.referent.corpus.read;

import dev.referent.corpus.EntityIds;
import dev.referent.corpus.Span;
import java.util.Locale;
import java.util.regex.Pattern;

/** What a span's label stands for, in the formats that have one label for both. */
public enum LabelKind {
    /** An entity where it looks like a Wikidata id or a URL, and otherwise a type. */
    AUTO,
    TYPES,
    ENTITIES;

    private static final Pattern ID = Pattern.compile("Q[1-9][0-9]*|https?://\\S+");

    /** Takes the span's type as such a label, unless it has an entity besides. */
    Span apply(Span span) {
        String label = span.type();
        if (label == null || span.entity() != null || this == TYPES) {
            return span;
        }
        return this == ENTITIES || ID.matcher(label).matches() || EntityIds.meansNone(label)
                ? new Span(span.start(), span.end(), label, null, span.name(), span.surface())
                : span;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
