package dev.referent.entityuse;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** How a model came by its weights. */
public enum WeightOrigin {
    RANDOM,
    PRETRAINED,
    FINE_TUNED,
    FROM_SCRATCH;

    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
