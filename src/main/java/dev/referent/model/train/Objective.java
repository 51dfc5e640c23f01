package dev.referent.model.train;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** What a model is trained to do. */
public enum Objective {
    /** Name a text's topic, from its first token. */
    TOPIC,
    /** Masked language modelling: restore hidden tokens. */
    MLM;

    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
