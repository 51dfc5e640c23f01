package dev.referent.metrics;

/** Fisher's exact test of two shares, one-sided. */
public final class Fisher {
    private final double[] logFactorials;

    /** For tables of up to this many cases in all. */
    public Fisher(int most) {
        logFactorials = new double[most + 1];
        for (int n = 2; n <= most; n++) {
            logFactorials[n] = logFactorials[n - 1] + Math.log(n);
        }
    }

    /** The chance of so many hits or more in the first group, if all the hits fell at random among both. */
    public double greater(int hits, int size, int otherHits, int otherSize) {
        int allHits = hits + otherHits;
        double logTables = logChoose(size + otherSize, allHits);
        double p = 0;
        for (int k = hits; k <= Math.min(size, allHits); k++) {
            p += Math.exp(logChoose(size, k) + logChoose(otherSize, allHits - k) - logTables);
        }
        return Math.min(1, p);
    }

    /** Fisher's method: the p of two independent tests together. Neither may be 0. */
    public static double combine(double p, double q) {
        return p * q * (1 - Math.log(p) - Math.log(q));
    }

    private double logChoose(int n, int k) {
        return logFactorials[n] - logFactorials[k] - logFactorials[n - k];
    }
}
