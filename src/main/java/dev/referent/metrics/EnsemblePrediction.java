package dev.referent.metrics;

import java.util.Arrays;

/**
 * What several seeds of a model make of one text, or of one masked token.
 *
 * @param losses each seed's cross-entropy
 * @param hits for each seed, 1 where its likeliest class is the target, and else 0
 * @param uncertainty the mean KL divergence of the seeds' distributions from their average
 * @param best the likeliest class of that average
 * @param confidence its probability there
 */
public record EnsemblePrediction(double[] losses, double[] hits, double uncertainty, int best, double confidence) {
    /** As a target: whichever class the seeds choose together. */
    public static final int OWN_CHOICE = -1;

    /** From one row of each seed's [rows, classes] logits. */
    public static EnsemblePrediction of(float[][] logits, int row, int classes, int target) {
        int seeds = logits.length;
        int from = row * classes;
        double[] average = new double[classes];
        double[] weights = new double[classes];
        double[] logTotals = new double[seeds];
        int[] choices = new int[seeds];
        double meanEntropy = 0;
        for (int seed = 0; seed < seeds; seed++) {
            float[] own = logits[seed];
            for (int c = 1; c < classes; c++) {
                choices[seed] = own[from + c] > own[from + choices[seed]] ? c : choices[seed];
            }
            double top = own[from + choices[seed]];
            double total = 0;
            double weighted = 0;
            for (int c = 0; c < classes; c++) {
                weights[c] = Math.exp(own[from + c] - top);
                total += weights[c];
                weighted += weights[c] * (own[from + c] - top);
            }
            for (int c = 0; c < classes; c++) {
                average[c] += weights[c] / total / seeds;
            }
            logTotals[seed] = top + Math.log(total);
            meanEntropy += (Math.log(total) - weighted / total) / seeds;
        }

        int best = highest(average);
        int right = target == OWN_CHOICE ? best : target;
        double[] losses = new double[seeds];
        Arrays.setAll(losses, seed -> logTotals[seed] - logits[seed][from + right]);
        double[] hits = Arrays.stream(choices)
                .mapToDouble(choice -> choice == right ? 1 : 0)
                .toArray();
        // The mean divergence from the average is the average's entropy less the mean entropy.
        double uncertainty = seeds == 1 ? 0 : Math.max(0, entropy(average) - meanEntropy);
        return new EnsemblePrediction(losses, hits, uncertainty, best, average[best]);
    }

    /** The means over a text's masked tokens. The class and the confidence are those of the first. */
    public static EnsemblePrediction mean(EnsemblePrediction... tokens) {
        EnsemblePrediction first = tokens[0];
        double[] losses = new double[first.losses.length];
        double[] hits = new double[losses.length];
        double uncertainty = 0;
        for (EnsemblePrediction token : tokens) {
            Arrays.setAll(losses, seed -> losses[seed] + token.losses[seed] / tokens.length);
            Arrays.setAll(hits, seed -> hits[seed] + token.hits[seed] / tokens.length);
            uncertainty += token.uncertainty / tokens.length;
        }
        return new EnsemblePrediction(losses, hits, uncertainty, first.best, first.confidence);
    }

    private static int highest(double[] values) {
        int best = 0;
        for (int c = 1; c < values.length; c++) {
            best = values[c] > values[best] ? c : best;
        }
        return best;
    }

    private static double entropy(double[] probabilities) {
        double sum = 0;
        for (double p : probabilities) {
            sum -= p > 0 ? p * Math.log(p) : 0;
        }
        return sum;
    }
}
