package dev.referent.metrics;

import java.util.Map;

/** A count of vectors and their sum: a centroid that can learn and forget. */
final class Sum {
    private final double[] values;
    private int count;

    Sum(double[] values, int count) {
        this.values = values;
        this.count = count;
    }

    /** Adds a vector to its key's sum (sign 1) or takes it back (sign -1). A key leaves with its last vector. */
    static <K> void update(Map<K, Sum> sums, K key, double[] vector, int sign) {
        Sum sum = sums.computeIfAbsent(key, unused -> new Sum(new double[vector.length], 0));
        for (int i = 0; i < vector.length; i++) {
            sum.values[i] += sign * vector[i];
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

    Sum copy() {
        return new Sum(values.clone(), count);
    }
}
