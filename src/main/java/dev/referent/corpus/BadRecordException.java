package dev.referent.corpus;

/** One record is refused, and the stream goes on. The message gives the cause; the caller adds the place. */
public final class BadRecordException extends Exception {
    private static final long serialVersionUID = 1L;

    public BadRecordException(String reason) {
        super(reason, null, false, false);
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
