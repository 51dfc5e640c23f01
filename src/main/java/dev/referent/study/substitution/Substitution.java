package dev.referent.study.substitution;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** What stands in a mention's place. */
public enum Substitution {
    ORIGINAL,
    MASK,
    RANDOM_TOKENS,
    RANDOM_MENTION,
    TYPE_INVARIANT,
    MOST_FREQUENT;

    /** Whether the substitute is another name, which has a frequency and topics. */
    boolean givesNames() {
        return this == RANDOM_MENTION || this == TYPE_INVARIANT || this == MOST_FREQUENT;
    }

    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
