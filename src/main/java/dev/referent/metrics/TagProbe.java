package dev.referent.metrics;

import java.util.Arrays;
import java.util.Random;

/** One linear layer from a word's vector to O, B or I, trained with Adam at a rate that falls linearly to zero. */
public final class TagProbe {
    private static final int TAGS = 3;
    private static final int BATCH = 128;
    private static final int EPOCHS = 8;

    /** A small corpus goes round more often, or the probe would stop before it has learned. */
    private static final int LEAST_STEPS = 1000;

    private static final double RATE = 3e-3;
    private static final double INITIAL_DEVIATION = 0.02;

    private final int width;

    // Each is [tags, width + 1], with the bias last.
    private final float[][] weights;
    private final float[][] gradient;
    private final float[][] firstMoment;
    private final float[][] secondMoment;

    /** Trains on words with those tags, of which there is one at least. The seed sets the start and the order. */
    public TagProbe(float[][] vectors, int[] tags, long seed) {
        width = vectors[0].length;
        weights = new float[TAGS][width + 1];
        gradient = new float[TAGS][width + 1];
        firstMoment = new float[TAGS][width + 1];
        secondMoment = new float[TAGS][width + 1];
        Random random = new Random(seed);
        for (float[] row : weights) {
            for (int i = 0; i < width; i++) {
                row[i] = (float) (INITIAL_DEVIATION * random.nextGaussian());
            }
        }
        int[] order = new int[tags.length];
        Arrays.setAll(order, word -> word);
        int steps = Math.max(LEAST_STEPS, EPOCHS * (tags.length / BATCH));
        int next = 0;
        for (int step = 1; step <= steps; step++) {
            for (int i = 0; i < BATCH; i++, next = (next + 1) % order.length) {
                int pick = next + random.nextInt(order.length - next); // a shuffle, one draw at a time
                int word = order[pick];
                order[pick] = order[next];
                order[next] = word;
                learn(vectors[word], tags[word]);
            }
            update(step, RATE * (steps - step + 1) / steps);
        }
    }

    /** Gives every column a mean of 0 and a deviation of 1, in place, so that one rate suits all layers and models. */
    public static void standardise(float[][] vectors) {
        int width = vectors[0].length;
        double[] mean = new double[width];
        double[] variance = new double[width];
        for (float[] vector : vectors) {
            for (int i = 0; i < width; i++) {
                mean[i] += vector[i];
                variance[i] += (double) vector[i] * vector[i];
            }
        }
        Arrays.setAll(mean, i -> mean[i] / vectors.length);
        double[] scale = new double[width];
        Arrays.setAll(scale, i -> 1 / Math.sqrt(Math.max(1e-10, variance[i] / vectors.length - mean[i] * mean[i])));
        for (float[] vector : vectors) {
            for (int i = 0; i < width; i++) {
                vector[i] = (float) ((vector[i] - mean[i]) * scale[i]);
            }
        }
    }

    public int predict(float[] vector) {
        double[] logits = logits(vector);
        int best = logits[1] > logits[0] ? 1 : 0;
        return logits[2] > logits[best] ? 2 : best;
    }

    /** Three sums side by side, since each addition has to wait for the one before it. */
    private double[] logits(float[] vector) {
        float[] outside = weights[0];
        float[] begins = weights[1];
        float[] inside = weights[2];
        float o = outside[width];
        float b = begins[width];
        float i = inside[width];
        for (int column = 0; column < width; column++) {
            o += outside[column] * vector[column];
            b += begins[column] * vector[column];
            i += inside[column] * vector[column];
        }
        return new double[] {o, b, i};
    }

    private void learn(float[] vector, int tag) {
        double[] logits = logits(vector);
        double top = Math.max(logits[0], Math.max(logits[1], logits[2]));
        // The floor keeps subnormal numbers, which are many times slower, out of the sums.
        Arrays.setAll(logits, t -> Math.exp(Math.max(-30, logits[t] - top)));
        double total = logits[0] + logits[1] + logits[2];
        for (int t = 0; t < TAGS; t++) {
            float error = (float) ((logits[t] / total - (t == tag ? 1 : 0)) / BATCH);
            float[] row = gradient[t];
            for (int column = 0; column < vector.length; column++) {
                row[column] += error * vector[column];
            }
            row[width] += error;
        }
    }

    private void update(int step, double rate) {
        float size = (float) (rate * Math.sqrt(1 - Math.pow(0.999, step)) / (1 - Math.pow(0.9, step)));
        for (int t = 0; t < TAGS; t++) {
            for (int i = 0; i <= width; i++) {
                float slope = gradient[t][i];
                gradient[t][i] = 0;
                firstMoment[t][i] += 0.1f * (slope - firstMoment[t][i]);
                secondMoment[t][i] += 0.001f * (slope * slope - secondMoment[t][i]);
                weights[t][i] -= size * firstMoment[t][i] / ((float) Math.sqrt(secondMoment[t][i]) + 1e-8f);
            }
        }
    }
}
