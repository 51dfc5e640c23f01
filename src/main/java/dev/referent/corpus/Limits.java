package dev.referent.corpus;

/** The sizes past which a record is refused. */
public final class Limits {
    /** Bytes in one record, unknown fields included. */
    public static final int RECORD_BYTES = 256 * 1024;

    public static final int MENTIONS = 1000;

    /** Levels of JSON arrays and objects. */
    public static final int NESTING = 100;

    /** Characters in an id, an entity or any other label. */
    public static final int LABEL_LENGTH = 2000;

    public static final int CORPUS_NAME_LENGTH = 200;

    private Limits() {}

    /** The reason for refusing a record of this size. */
    public static String tooLarge(long bytes) {
        return "the record has " + bytes + " bytes, and the limit is " + RECORD_BYTES + ". Write one sentence a line.";
    }
}
