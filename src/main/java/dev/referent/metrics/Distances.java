package dev.referent.metrics;

import dev.referent.tensor.Matrix;

/** The float64 squared distances that decide assignments. Each is summed in the order of the dimensions. */
final class Distances {
    private Distances() {}

    static double squared(Matrix points, int row, Matrix centroids, int place) {
        int k = points.columns();
        double[] a = points.values();
        double[] b = centroids.values();
        double sum = 0;
        for (int c = 0; c < k; c++) {
            sum += square(a[row * k + c] - b[place * k + c]);
        }
        return sum;
    }

    /**
     * The same for {@code count} centroids from {@code first} on, written from {@code at} on. Four go side by side,
     * because each addition to one sum has to wait for the last.
     */
    static void squared(Matrix points, int row, Matrix centroids, int first, int count, double[] into, int at) {
        int k = points.columns();
        double[] a = points.values();
        double[] b = centroids.values();
        int i = 0;
        for (; i + 4 <= count; i += 4) {
            int start = (first + i) * k;
            double sum0 = 0;
            double sum1 = 0;
            double sum2 = 0;
            double sum3 = 0;
            for (int c = 0; c < k; c++) {
                double x = a[row * k + c];
                sum0 += square(x - b[start + c]);
                sum1 += square(x - b[start + k + c]);
                sum2 += square(x - b[start + 2 * k + c]);
                sum3 += square(x - b[start + 3 * k + c]);
            }
            into[at + i] = sum0;
            into[at + i + 1] = sum1;
            into[at + i + 2] = sum2;
            into[at + i + 3] = sum3;
        }
        for (; i < count; i++) {
            into[at + i] = squared(points, row, centroids, first + i);
        }
    }

    private static double square(double x) {
        return x * x;
    }
}
