package dev.referent.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.referent.TestData;
import dev.referent.metrics.Labels;
import dev.referent.metrics.Projection;
import dev.referent.metrics.Vectors;
import dev.referent.tensor.Matrix;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VectorFilesTest {
    private static final int ROWS = 1500;
    private static final int WIDTH = 301;

    @Test
    void rowsThatAreReadInRunsProjectAsTheyDoOneByOne(@TempDir Path folder) throws IOException {
        Random random = new Random(1);
        float[][] rows = new float[ROWS][WIDTH];
        Projection projection = new Projection(
                random.doubles(WIDTH, 1e4, 1e4 + 1).toArray(),
                new Matrix(WIDTH, 3, random.doubles(WIDTH * 3L).toArray()));
        // A run longer than a batch, and then short ones with gaps.
        Labels labels = TestData.labels(IntStream.range(0, ROWS)
                .filter(row -> row < 600 || random.nextInt(4) > 0)
                .mapToObj(row -> TestData.mention(row, "e", "f", 0))
                .toList());
        try (VectorFiles files = new VectorFiles(folder, List.of(0), WIDTH, 0, List.of())) {
            for (float[] row : rows) {
                IntStream.range(0, WIDTH).forEach(i -> row[i] = 1e4f + random.nextFloat());
            }
            files.append(
                    List.of(row -> rows[(int) row]), LongStream.range(0, ROWS).toArray());
            for (Vectors vectors : List.<Vectors>of(files.layer(0), row -> rows[(int) row])) {
                Matrix points = projection.apply(labels, labels.all(), vectors);
                for (int i = 0; i < labels.size(); i++) {
                    float[] row = rows[(int) labels.mention(i).row()];
                    double[] expected = new double[3];
                    for (int c = 0; c < 3 * WIDTH; c++) {
                        expected[c % 3] += (row[c / 3] - projection.origin()[c / 3])
                                * projection.weights().values()[c];
                    }
                    assertThat(points.row(i)).containsExactly(expected, within(1e-11));
                }
            }
        }
    }
}
