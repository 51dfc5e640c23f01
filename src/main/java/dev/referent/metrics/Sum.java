package dev.referent.metrics;

import java.util.Map;

/** A count of vectors and their sum: a centroid that can learn and forget. */
final class Sum {
    private double[] values;
    private int count;
    private boolean shared;

    Sum(double[] values, int count) {
        this.values = values;
        this.count = count;
    }

    /** Adds a vector to its key's sum (sign 1) or takes it back (sign -1). A key leaves with its last vector. */
    static <K> void update(Map<K, Sum> sums, K key, double[] vector, int sign) {
        Sum sum = sums.computeIfAbsent(key, unused -> new Sum(new double[vector.length], 0));
        if (sum.shared) {
            sum.values = sum.values.clone();
            sum.shared = false;
        }
        double[] values = sum.values;
        for (int i = 0; i < vector.length; i++) {
            values[i] += sign * vector[i];
        }
        sum.count += sign;
        if (sum.count == 0) {
            sums.remove(key);
        }
    }

    int count() {
        return count;
    }

    double[] values() {
        return values;
    }

    double mean(int column) {
        return values[column] / count;
    }

    /** The two share their values until one changes, so a copy of thousands of sums costs next to nothing. */
    Sum copy() {
        Sum copy = new Sum(values, count);
        copy.shared = true;
        shared = true;
        return copy;
    }
}
