package dev.referent.model.hub;

/** A network failure that another try may mend. Not an {@code IOException}, which in this package means the disk. */
final class TransferException extends Exception {
    private static final long serialVersionUID = 1L;

    /** The reason is shown to the user, so it holds no token, signed address or text from a server. */
    TransferException(String reason) {
        super(reason);
    }
}
