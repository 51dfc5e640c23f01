package dev.referent.entityuse.substitution;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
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

    /** This one's element of a list that has one for each substitution, in their order. */
    <T> T among(List<T> each) {
        return each.get(List.of(values()).indexOf(this));
    }

    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
