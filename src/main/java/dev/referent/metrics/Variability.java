package dev.referent.metrics;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/** How much the forms of an entity differ, from 0 to 1. */
public final class Variability {
    public static final int BINS = 10;

    private Variability() {}

    /** Which tenth of the range it lies in. */
    public static int bin(double variability) {
        return Math.min(Curves.bin(variability, BINS), BINS - 1);
    }

    /** The mean, over pairs of these distinct forms, of their edit distance divided by the longer length. */
    public static double of(Collection<String> forms) {
        List<int[]> texts = forms.stream().map(f -> f.codePoints().toArray()).toList();
        double sum = 0;
        for (int i = 0; i < texts.size(); i++) {
            for (int j = 0; j < i; j++) {
                int[] a = texts.get(i);
                int[] b = texts.get(j);
                sum += (double) levenshtein(a, b) / Math.max(a.length, b.length);
            }
        }
        return texts.size() < 2 ? 0 : sum / (texts.size() * (texts.size() - 1.0) / 2);
    }

    /** Over code points: the Java libraries count UTF-16 units. */
    private static int levenshtein(int[] a, int[] b) {
        int[] row = new int[b.length + 1];
        Arrays.setAll(row, j -> j);
        for (int i = 1; i <= a.length; i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= b.length; j++) {
                int replaced = diagonal + (a[i - 1] == b[j - 1] ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, 1 + Math.min(row[j], row[j - 1]));
            }
        }
        return row[b.length];
    }
}
