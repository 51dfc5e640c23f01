package dev.referent.analysis;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.referent.metrics.Interval;
import java.util.Locale;

/** What the interval of a paired difference says. */
public enum Verdict {
    BETTER,
    WORSE,
    UNCLEAR,
    /** There was nothing to compare. */
    NONE;

    /** Fewer entities can all agree by chance more than once in twenty, and their resamples would not show it. */
    private static final int LEAST_ENTITIES = 6;

    static Verdict of(Interval difference, int entities) {
        if (entities < LEAST_ENTITIES) {
            return UNCLEAR;
        }
        return difference.low() > 0 ? BETTER : difference.high() < 0 ? WORSE : UNCLEAR;
    }

    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
