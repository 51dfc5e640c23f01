package dev.referent.stream.aggregator;

import java.util.HashSet;
import java.util.Set;
import java.util.function.LongSupplier;

/** How much time the exact scores may take from the encoder. A quiet stream has no limit. Thread-safe. */
public final class RefreshBudget {

    /** Longer than a batch takes, or unlimited refreshes would start under it and slow every batch down. */
    private static final double LIVE_QUIET_SECONDS = 5;

    /** An encoder that said it was behind, and then nothing for this long, has stopped. A step can take minutes. */
    private static final double STALLED_SECONDS = 900;

    private final double behindShare;
    private final double flowingShare;
    private final double burstSeconds;
    private final double quietSeconds;
    private final LongSupplier nanoClock;
    private final Set<String> runsBehind = new HashSet<>();
    private double lastBlock = Double.NEGATIVE_INFINITY;
    private double lastAsked;
    private double credit;

    RefreshBudget(
            double behindShare, double flowingShare, double burstSeconds, double quietSeconds, LongSupplier nanoClock) {
        this.quietSeconds = quietSeconds;
        this.behindShare = behindShare;
        this.flowingShare = flowingShare;
        this.burstSeconds = burstSeconds;
        this.nanoClock = nanoClock;
        lastAsked = now();
        credit = burstSeconds;
    }

    /** For scores that someone watches: a tenth while an encoder is behind, else a fifth, and a quick first round. */
    public static RefreshBudget live() {
        return new RefreshBudget(0.1, 0.2, 4, LIVE_QUIET_SECONDS, System::nanoTime);
    }

    synchronized void blockArrived(String runId, boolean behind) {
        lastBlock = now();
        if (behind) {
            runsBehind.add(runId);
        } else {
            runsBehind.remove(runId);
        }
    }

    synchronized boolean allows() {
        double now = now();
        double silence = now - lastBlock;
        if (silence > STALLED_SECONDS) {
            runsBehind.clear();
        }
        boolean quiet = runsBehind.isEmpty() && silence > quietSeconds;
        double share = runsBehind.isEmpty() ? flowingShare : behindShare;
        credit = Math.min(burstSeconds, credit + share * (now - lastAsked));
        lastAsked = now;
        if (quiet) {
            credit = Math.max(credit, 0); // what is spent on a quiet stream is taken from no one
        }
        return quiet || credit > 0;
    }

    synchronized void spend(double seconds) {
        credit -= seconds;
    }

    private double now() {
        return nanoClock.getAsLong() / 1e9;
    }
}
