package dev.referent.model;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** How the states of a mention's tokens become one vector. */
public enum Pooling {
    LAST,
    MEAN;

    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
