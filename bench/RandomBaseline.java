import dev.referent.metrics.Agreement;
import dev.referent.metrics.Centroids;
import dev.referent.metrics.Noise;
import dev.referent.tensor.Matrix;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * Scores the random baseline at the size of the identification paper's corpus (its Table 5), beside its Table 6.
 *
 * <p>The paper does not give its entities' sizes. Here each has the least that it allows, and the other mentions are
 * shared out by Zipf's law, with the exponent given as the argument (default 1). After {@code ./referent --version}:
 *
 * <pre>java -cp "target/launcher/referent.jar:$(cat target/launcher/classpath)" bench/RandomBaseline.java</pre>
 */
public final class RandomBaseline {
    private static final int MENTIONS = 164_516;
    private static final int ENTITIES = 7_877;
    private static final int LEAST_MENTIONS = 5;
    private static final int[] DIMENSIONS = {20, 100, 200};
    private static final double[] PAPER_F1 = {0.01, 0.10, 0.30};

    private RandomBaseline() {}

    public static void main(String[] args) {
        int[] gold = entities(args.length == 0 ? 1 : Double.parseDouble(args[0]));
        List<String> keys = IntStream.range(0, MENTIONS).mapToObj(i -> i + "#0").toList();
        System.out.println("dimensions     F1  paper  seconds");
        for (int i = 0; i < DIMENSIONS.length; i++) {
            long start = System.nanoTime();
            Matrix points = Noise.points(keys, DIMENSIONS[i]);
            double f1 = Agreement.of(gold, Centroids.of(points, gold).assign(points)).f1();
            double seconds = (System.nanoTime() - start) / 1e9;
            System.out.printf(Locale.ROOT, "%10d  %.3f  %5.2f  %7.1f%n", DIMENSIONS[i], f1, PAPER_F1[i], seconds);
        }
    }

    /** Each mention's entity. */
    private static int[] entities(double exponent) {
        double[] weights = IntStream.rangeClosed(1, ENTITIES).mapToDouble(rank -> Math.pow(rank, -exponent)).toArray();
        for (int e = 1; e < ENTITIES; e++) {
            weights[e] += weights[e - 1];
        }
        int spare = MENTIONS - LEAST_MENTIONS * ENTITIES;
        int[] gold = new int[MENTIONS];
        int mention = 0;
        for (int e = 0; e < ENTITIES; e++) {
            long end = LEAST_MENTIONS * (e + 1L) + Math.round(spare * weights[e] / weights[ENTITIES - 1]);
            while (mention < end) {
                gold[mention++] = e;
            }
        }
        return gold;
    }
}
