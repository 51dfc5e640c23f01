package dev.referent.store;

import dev.referent.base.UserException;
import java.nio.file.Path;

/** A stored file is not what its checkpoint says. */
public final class DamageException extends UserException {
    private static final long serialVersionUID = 1L;

    private final String finding;

    DamageException(Path file, String how) {
        super(file + " is damaged: " + how + ". Start referent again, and it rebuilds the folder from Kafka.");
        finding = file + " is damaged: " + how + ".";
    }

    /** The message without its advice, for a caller that rebuilds at once. */
    public String finding() {
        return finding;
    }
}
