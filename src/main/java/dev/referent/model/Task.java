package dev.referent.model;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** What a model's head predicts. */
public enum Task {
    /** A tag for each token. */
    TAGGING,
    /** A label for a text. */
    CLASSIFICATION,
    /** The tokens behind masks. */
    MASKED_LM;

    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
