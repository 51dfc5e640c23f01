package dev.referent.metrics;

import java.util.Arrays;

/**
 * How far each mention lies from two centroids, in the projection that was fitted without its fold.
 *
 * @param assigned to that of the entity that it was assigned to
 * @param own to that of its own entity; NaN where the other folds lack the entity
 */
public record HeldOutDistances(float[] assigned, float[] own) {
    private static final double WITHIN_RADIUS = 0.95;

    /**
     * The distance from the nearest centroid beyond which a mention is unknown: 95% of these lie within it. Mentions
     * whose entity the other folds lack are left out, since they were unknown themselves. Infinite where none is left.
     */
    public double radius() {
        float[] known = new float[own.length];
        int count = 0;
        for (int i = 0; i < own.length; i++) {
            if (!Float.isNaN(own[i])) {
                known[count++] = assigned[i];
            }
        }
        Arrays.sort(known, 0, count);
        // Distances that tie for an assignment are not told apart here either.
        return count == 0
                ? Double.POSITIVE_INFINITY
                : Math.sqrt(Math.pow(known[(int) Math.ceil(WITHIN_RADIUS * count) - 1], 2) + Centroids.TIE);
    }

    /** By what share the nearer of two centroids is nearer: 0 where they tie, and 1 on the centroid itself. */
    public static double margin(double nearer, double further) {
        return further * further <= nearer * nearer + Centroids.TIE ? 0 : 1 - nearer / further;
    }
}
