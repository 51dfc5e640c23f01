package dev.referent.analysis;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** The slow analyses, which run only when asked for. */
public enum ExtraAnalysis {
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
