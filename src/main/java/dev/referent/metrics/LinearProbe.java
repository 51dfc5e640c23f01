package dev.referent.metrics;

import dev.referent.tensor.Matrix;
import dev.referent.tensor.SoftmaxRegression;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** One linear layer, trained to name the entity of a projected mention. */
public final class LinearProbe {
    public static final int MOST_EPOCHS = 1000;

    private static final double LEARNING_RATE = 1e-3;
    private static final int BATCH = 1024;

    /** Training stops after more than PATIENCE epochs in a row that lower the best loss by less than TOLERANCE. */
    private static final int PATIENCE = 10;

    private static final double TOLERANCE = 1e-4;

    private LinearProbe() {}

    /** A classifier's F1: the mean over the entities that occur or are predicted, and that over the mentions. */
    public record Scores(double macroF1, double microF1) {
        public static Scores of(int[] gold, int[] predicted) {
            Tally actual = Tally.of(gold);
            Tally named = Tally.of(predicted);
            Tally right = Tally.of(IntStream.range(0, gold.length)
                    .filter(i -> gold[i] == predicted[i])
                    .map(i -> gold[i])
                    .toArray());
            double macro = IntStream.concat(Arrays.stream(gold), Arrays.stream(predicted))
                    .distinct()
                    .mapToDouble(e -> 2.0 * right.count(e) / (actual.count(e) + named.count(e)))
                    .average()
                    .orElseThrow();
            return new Scores(macro, (double) right.total() / gold.length);
        }
    }

    /**
     * Trains on the first points, in batches of consecutive rows, and returns an entity for each test point.
     *
     * @param progress is told of epochs as they pass or are skipped, {@link #MOST_EPOCHS} in all
     */
    public static int[] predict(Matrix training, int[] gold, Matrix test, IntConsumer progress) {
        double[] mean = columnMeans(training);
        try (SoftmaxRegression layer = new SoftmaxRegression(inputs(training, mean), gold)) {
            double best = Double.POSITIVE_INFINITY;
            int epochs = 0;
            int stalled = 0;
            while (epochs < MOST_EPOCHS && stalled <= PATIENCE) {
                double loss = layer.epoch(BATCH, LEARNING_RATE);
                stalled = loss > best - TOLERANCE ? stalled + 1 : 0;
                best = Math.min(best, loss);
                epochs++;
                progress.accept(1);
            }
            progress.accept(MOST_EPOCHS - epochs);
            return layer.predict(inputs(test, mean));
        }
    }

    private static double[] columnMeans(Matrix points) {
        double[] mean = new double[points.columns()];
        Arrays.setAll(
                mean,
                c -> IntStream.range(0, points.rows())
                        .mapToDouble(r -> points.get(r, c))
                        .average()
                        .orElseThrow());
        return mean;
    }

    /** Centred, since a projection's origin is arbitrary, and with a last column of ones for the bias. */
    private static Matrix inputs(Matrix points, double[] mean) {
        Matrix inputs = Matrix.zeros(points.rows(), mean.length + 1);
        for (int r = 0; r < points.rows(); r++) {
            for (int c = 0; c < mean.length; c++) {
                inputs.set(r, c, points.get(r, c) - mean[c]);
            }
            inputs.set(r, mean.length, 1);
        }
        return inputs;
    }
}
