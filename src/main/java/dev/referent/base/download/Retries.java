package dev.referent.base.download;

/** A few tries, with growing pauses between them. */
public final class Retries {
    private static final int TRIES = 3;
    private static final long FIRST_PAUSE_MILLIS = 250;

    /** One try. */
    public interface Call<T> {
        T run() throws TransferException, InterruptedException;
    }

    private long pauseMillis = FIRST_PAUSE_MILLIS;
    private int failures;

    Retries() {}

    public static <T> T of(Call<T> call) throws TransferException, InterruptedException {
        var retries = new Retries();
        while (true) {
            try {
                return call.run();
            } catch (TransferException e) {
                retries.pauseOrThrow(e);
            }
        }
    }

    void pauseOrThrow(TransferException failure) throws TransferException, InterruptedException {
        if (++failures == TRIES) {
            throw failure;
        }
        Thread.sleep(pauseMillis);
        pauseMillis *= 4;
    }
}
