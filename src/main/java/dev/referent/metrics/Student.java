package dev.referent.metrics;

/** Student's t distribution, for whole degrees of freedom, where its integral is a finite sum. */
final class Student {
    private static final int HALVINGS = 60;

    private Student() {}

    /** The chance of a value further from 0 than {@code t}. It is exact to about 1e-13, so less than that is noise. */
    static double twoSided(double t, int degrees) {
        return Math.max(0, 1 - within(Math.atan(Math.abs(t) / Math.sqrt(degrees)), degrees));
    }

    /** The distance from 0 that 95% of the values keep. */
    static double critical(int degrees) {
        double low = 0;
        double high = Math.PI / 2;
        for (int i = 0; i < HALVINGS; i++) {
            double middle = (low + high) / 2;
            if (within(middle, degrees) < 0.95) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return Math.tan(low) * Math.sqrt(degrees);
    }

    /** P(|T| < t), where t = tan(angle) sqrt(degrees). */
    private static double within(double angle, int degrees) {
        boolean odd = degrees % 2 == 1;
        double cosine = Math.cos(angle);
        double term = odd ? cosine : 1;
        double sum = 0;
        for (int power = odd ? 1 : 0; power <= degrees - 2; power += 2) {
            sum += term;
            term *= cosine * cosine * (power + 1) / (power + 2);
        }
        return odd ? 2 / Math.PI * (angle + Math.sin(angle) * sum) : Math.sin(angle) * sum;
    }
}
