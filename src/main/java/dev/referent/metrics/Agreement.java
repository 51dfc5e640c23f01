package dev.referent.metrics;

import java.util.Arrays;

/**
 * How far the clusters agree with the entities. A cluster is named by the entity whose centroid drew its mentions.
 *
 * @param ari the adjusted Rand index
 * @param localF1 by entity number, up to the highest that occurs; NaN for an entity without a mention
 */
public record Agreement(double purity, double inversePurity, double f1, double ari, double[] localF1) {

    /** Both arrays hold an entity number for each mention, and there is one mention at least. */
    public static Agreement of(int[] gold, int[] cluster) {
        int n = gold.length;
        Numbering numbers = new Numbering(gold, cluster);
        int entities = numbers.size();
        int[] classSize = new int[entities];
        int[] clusterSize = new int[entities];
        int[] own = new int[entities]; // an entity's mentions in its own cluster
        long[] cells = new long[n]; // of the other mentions
        int strays = 0;
        for (int i = 0; i < n; i++) {
            int g = numbers.of(gold[i]);
            int c = numbers.of(cluster[i]);
            classSize[g]++;
            clusterSize[c]++;
            if (g == c) {
                own[g]++;
            } else {
                cells[strays++] = (long) c * entities + g;
            }
        }
        Arrays.sort(cells, 0, strays);
        int[] largest = own.clone(); // the count of a cluster's most frequent entity
        double pairsInBoth = pairs(own);
        int from = 0;
        for (int to = 1; to <= strays; to++) {
            if (to == strays || cells[to] != cells[from]) {
                int c = (int) (cells[from] / entities);
                largest[c] = Math.max(largest[c], to - from);
                pairsInBoth += pairs(to - from);
                from = to;
            }
        }

        double[] local = new double[numbers.bound()];
        Arrays.fill(local, Double.NaN);
        for (int e = 0; e < entities; e++) {
            if (classSize[e] > 0) {
                local[numbers.entity(e)] = harmonic(share(largest[e], clusterSize[e]), share(own[e], classSize[e]));
            }
        }
        double purity = share(Arrays.stream(largest).sum(), n);
        double inversePurity = share(Arrays.stream(own).sum(), n);
        double ari = adjustedRand(pairsInBoth, pairs(classSize), pairs(clusterSize), pairs(n));
        return new Agreement(purity, inversePurity, harmonic(purity, inversePurity), ari, local);
    }

    public static double harmonic(double a, double b) {
        return a + b == 0 ? 0 : 2 * a * b / (a + b);
    }

    private static double adjustedRand(double inBoth, double inClasses, double inClusters, double all) {
        if (inBoth == inClasses && inBoth == inClusters) {
            return 1; // the same partition, which covers the cases where the formula would divide by zero
        }
        double expected = inClasses * inClusters / all;
        return (inBoth - expected) / ((inClasses + inClusters) / 2 - expected);
    }

    private static double pairs(int size) {
        return size * (size - 1.0) / 2;
    }

    private static double pairs(int[] sizes) {
        return Arrays.stream(sizes).mapToDouble(Agreement::pairs).sum();
    }

    private static double share(int part, int whole) {
        return whole == 0 ? 0 : (double) part / whole;
    }
}
