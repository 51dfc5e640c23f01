package dev.referent.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.referent.tensor.Backend;
import dev.referent.tensor.Matrix;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Every way to assign must give what the loops at the end of this file give. */
class CentroidsTest {
    private final Random random = new Random(1);

    @Test
    void clustersOfAnySeparationAndShape() {
        int[][] shapes = {{65, 40}, {300, 20}, {801, 2}, {1601, 1}}; // entities and dimensions
        for (int[] shape : shapes) {
            for (double separation : new double[] {0, 2, 300}) {
                int k = shape[1];
                int[] gold = entities(shape[0]);
                double[] means = matrix(shape[0], k, i -> separation * random.nextGaussian())
                        .values();
                Matrix points = matrix(gold.length, k, i -> means[gold[i / k] * k + i % k] + random.nextGaussian());
                assertAgrees(points, gold, points, gold);
            }
        }
    }

    @Test
    void tiesThatFloat32CannotSee() {
        // Grids so fine that their squared distances straddle the tie limit, and so far apart that products lose them.
        for (double apart : new double[] {0, 3, 100, 1e5}) {
            int[] gold = entities(200);
            Matrix points = matrix(gold.length, 8, i -> 1e5 + apart * (gold[i / 8] % 5) + 0.006 * random.nextInt(3));
            assertAgrees(points, gold, points, gold);
        }
    }

    @Test
    void pointsAroundTheMiddleBetweenTwoCentroids() {
        for (double step : new double[] {0.005, 0.02, 1, 500}) {
            int[] gold = IntStream.range(0, 200).map(e -> e * 77 % 200).toArray();
            Matrix line = matrix(200, 1, i -> step * i);
            int[] places = random.ints(6000, 0, 200).toArray();
            // The tie begins 0.00005 / step before the middle.
            Matrix points = matrix(6000, 1, i -> step * (places[i] + 0.5) + random.nextGaussian() * 1e-4 / step);
            assertAgrees(line, gold, points, Labels.pick(gold, places));
        }
    }

    @Test
    void valuesBeyondTheRangeOfFloat32() {
        int[] gold = entities(200);
        Matrix usual = matrix(gold.length, 8, i -> random.nextGaussian());
        for (double scale : new double[] {1e-30, 1e17, 1e19, 1e45}) {
            Matrix odd = matrix(gold.length, 8, i -> random.nextGaussian() * (gold[i / 8] % 2 == 0 ? scale : 1));
            assertAgrees(usual, gold, odd, gold);
            assertAgrees(odd, gold, odd, gold);
        }
    }

    @Test
    void anEntityWithoutACentroidHasNoDistance() {
        Matrix points = new Matrix(2, 2, new double[] {0, 0, 6, 8});
        Centroids centroids = Centroids.of(points, new int[] {2, 2});
        assertThat(centroids.distance(points, 1, 2)).isEqualTo(5);
        assertThat(centroids.distance(points, 1, 1)).isNaN();
        assertThat(centroids.distance(points, 1, 3)).isNaN();
    }

    private void assertAgrees(Matrix training, int[] gold, Matrix points, int[] guesses) {
        int entities = Arrays.stream(gold).max().orElseThrow() + 1;
        assertThat(NearestByProducts.pays(points, entities)).isTrue();
        int[] expected = bruteForce(training, gold, entities, points);
        Centroids centroids = Centroids.of(training, gold);
        assertThat(centroids.assign(points)).isEqualTo(expected);
        assertThat(centroids.assignExhaustively(points, Backend.CPU_PORTABLE)).isEqualTo(expected);
        assertThat(centroids.assign(points, guesses, Backend.CPU_PORTABLE)).isEqualTo(expected);
        assertThat(centroids.assign(
                        points, random.ints(points.rows(), 0, 2 * entities).toArray(), Backend.CPU_PORTABLE))
                .isEqualTo(expected);
        assertThat(centroids.assign(points.pick(new int[] {0, 1, 2}))).isEqualTo(Arrays.copyOf(expected, 3));
    }

    /** Every entity has a mention, and many have the same number. */
    private int[] entities(int count) {
        return IntStream.range(0, 4 * count + 200)
                .map(i -> i < count ? i : random.nextInt(count))
                .toArray();
    }

    private static Matrix matrix(int rows, int columns, IntToDoubleFunction value) {
        return new Matrix(
                rows,
                columns,
                IntStream.range(0, rows * columns).mapToDouble(value).toArray());
    }

    private static int[] bruteForce(Matrix training, int[] gold, int entities, Matrix points) {
        int[] counts = new int[entities];
        double[][] sums = new double[entities][points.columns()];
        for (int r = 0; r < gold.length; r++) {
            counts[gold[r]]++;
            for (int c = 0; c < points.columns(); c++) {
                sums[gold[r]][c] += training.get(r, c);
            }
        }
        int[] nearest = new int[points.rows()];
        for (int r = 0; r < nearest.length; r++) {
            double[] squares = new double[entities];
            double least = Double.MAX_VALUE;
            for (int e = 0; e < entities; e++) {
                for (int c = 0; c < points.columns(); c++) {
                    double difference = points.get(r, c) - sums[e][c] / counts[e];
                    squares[e] += difference * difference;
                }
                least = Math.min(least, squares[e]);
            }
            nearest[r] = -1;
            for (int e = 0; e < entities; e++) {
                if (squares[e] <= least + 1e-4 && (nearest[r] < 0 || counts[e] > counts[nearest[r]])) {
                    nearest[r] = e;
                }
            }
        }
        return nearest;
    }
}
