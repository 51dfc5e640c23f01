package dev.referent.corpus;

/** One record is refused, and the stream goes on. The message gives the cause; the caller adds the place. */
public final class BadRecordException extends Exception {
    private static final long serialVersionUID = 1L;

    /** What a program may act on. The reason is for people, and its words may change. */
    public enum Kind {
        /** The record has no {@code mentions}, so a tagger could still take it. See {@link Untagged}. */
        NO_MENTIONS,
        INVALID
    }

    private final Kind kind;

    public BadRecordException(String reason) {
        this(Kind.INVALID, reason);
    }

    public BadRecordException(Kind kind, String reason) {
        super(reason, null, false, false);
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
