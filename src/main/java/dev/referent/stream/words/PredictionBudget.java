package dev.referent.stream.words;

import java.util.function.LongSupplier;

/** How much of the model an encoder leaves to predictions: a tenth of its time while it is behind, and a third of its
 * pauses while it keeps up. Thread-safe. */
public final class PredictionBudget {
    /** How much the predictor may take on now. */
    enum Pace {
        WAIT,
        /** One batch, on one core, so that arriving sentences are hardly delayed. */
        LITTLE,
        FULL
    }

    private static final double SHARE = 0.1;
    private static final double SHARE_OF_PAUSES = 1.0 / 3;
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
        if (!behind) {
            credit = isBehind ? 0 : Math.min(batchSeconds, credit + SHARE_OF_PAUSES * (now() - lastEncoded));
        }
        behind = isBehind;
        encoding = true;
        lastEncoded = now();
    }

    public synchronized void encodingEnds() {
        credit += behind ? SHARE * (now() - lastEncoded) : 0;
        encoding = false;
        lastEncoded = now();
    }

    /** The encoder found nothing to do. */
    public synchronized void idle() {
        behind = false;
    }

    synchronized Pace pace() {
        if (!behind && !encoding && now() - lastEncoded >= QUIET_SECONDS) {
            return Pace.FULL;
        }
        return credit >= batchSeconds ? Pace.LITTLE : Pace.WAIT;
    }

    synchronized void spend(Pace pace, double seconds) {
        credit -= pace == Pace.LITTLE ? seconds : 0;
        batchSeconds = pace == Pace.LITTLE ? seconds : batchSeconds;
    }

    private double now() {
        return nanoClock.getAsLong() / 1e9;
    }
}
