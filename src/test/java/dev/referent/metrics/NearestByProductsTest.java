package dev.referent.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.referent.tensor.Matrix;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NearestByProductsTest {
    @Test
    void assignsAsThePlainLoopDoesEvenAmongTiesFarFromTheOrigin() {
        int entities = 700;
        int dimensions = 30;
        Random random = new Random(1);
        // A grid so fine that its squared distances straddle the tie limit, and so far out that products lose them.
        double[] values = random.ints(entities * dimensions * 2, 0, 3)
                .mapToDouble(step -> 1e5 + 0.004 * step)
                .toArray();
        Matrix points = new Matrix(2 * entities, dimensions, values);
        Centroids centroids = Centroids.of(
                points, IntStream.range(0, points.rows()).map(r -> r % entities).toArray());
        assertThat(NearestByProducts.pays(points, entities)).isTrue();

        int[] oneByOne = IntStream.range(0, points.rows())
                .map(r -> centroids.assign(new Matrix(1, dimensions, points.row(r)))[0])
                .toArray();

        assertThat(centroids.assign(points)).isEqualTo(oneByOne);
    }
}
