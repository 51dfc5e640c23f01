package dev.referent.study;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** The slow analyses, which run only when asked for. */
public enum Analysis {
    SWEEP,
    PROBE,
    RSA,
    CONSISTENCY,
    PATCHING;

    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
