package dev.referent.stream.words;

import java.util.function.LongSupplier;

/** How much of the model an encoder leaves to predictions: a tenth of its time while it is behind. Thread-safe. */
public final class PredictionBudget {
    /** How much the predictor may take on now. */
    enum Pace {
        WAIT,
        /** One batch, on one core, so that arriving sentences are hardly delayed. */
        LITTLE,
        FULL
    }

    private static final double SHARE = 0.1;
    private static final double QUIET_SECONDS = 1;

    private final LongSupplier nanoClock;
    private boolean behind;
    private boolean encoding;
    private double lastEncoded;
    private double credit;

    /** What the next batch is taken to cost: as much as the last. */
    private double batchSeconds = 1;

    public PredictionBudget() {
        this(System::nanoTime);
    }

    PredictionBudget(LongSupplier nanoClock) {
        this.nanoClock = nanoClock;
        lastEncoded = now();
    }

    public synchronized void encodingBegins(boolean isBehind) {
        credit = behind ? credit : 0;
        behind = isBehind;
        encoding = true;
        lastEncoded = now();
    }

    public synchronized void encodingEnds() {
        credit += SHARE * (now() - lastEncoded);
        encoding = false;
        lastEncoded = now();
    }

    /** The encoder found nothing to do. */
    public synchronized void idle() {
        behind = false;
    }

    synchronized Pace pace() {
        if (behind) {
            return credit >= batchSeconds ? Pace.LITTLE : Pace.WAIT;
        }
        return encoding || now() - lastEncoded < QUIET_SECONDS ? Pace.LITTLE : Pace.FULL;
    }

    synchronized void spend(Pace pace, double seconds) {
        credit -= seconds;
        batchSeconds = pace == Pace.LITTLE ? seconds : batchSeconds;
    }

    private double now() {
        return nanoClock.getAsLong() / 1e9;
    }
}
