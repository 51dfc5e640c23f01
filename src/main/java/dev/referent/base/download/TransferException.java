package dev.referent.base.download;

/** A network failure that another try may mend. Not an {@code IOException}, which here means the disk. */
public final class TransferException extends Exception {
    private static final long serialVersionUID = 1L;

    /** The reason is shown to the user, so it holds no token, signed address or text from a server. */
    public TransferException(String reason) {
        super(reason);
    }

    public static TransferException ofStatus(int status) {
        return new TransferException(status == 407 ? "the proxy wants a valid user and password" : "HTTP " + status);
    }
}
