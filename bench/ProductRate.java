import dev.referent.tensor.Activation;
import dev.referent.tensor.Backend;
import dev.referent.tensor.BatchExecutor;
import dev.referent.tensor.DeviceChoice;
import dev.referent.tensor.FloatFormat;
import dev.referent.tensor.Kernels;
import dev.referent.tensor.Tensor;
import java.util.Arrays;
import java.util.Collections;
import java.util.Random;

/**
 * Prints this machine's rate, in GFLOP/s, for an fp32 product of 2048 x 768 x 3072 with its GELU fused: the better of
 * all cores on one product and one product on each core, each the median of five rounds. analyze.py runs it.
 */
public final class ProductRate {
    private static final int ROWS = 2048;
    private static final int INPUTS = 768;
    private static final int OUTPUTS = 3072;

    private ProductRate() {}

    public static void main(String[] args) {
        Backend backend = Backend.choose(DeviceChoice.CPU);
        Kernels kernels = new Kernels(backend, FloatFormat.FP32);
        Kernels.Linear linear = new Kernels.Linear(kernels.matrix(random(OUTPUTS, INPUTS)), kernels.zeros(OUTPUTS));
        Tensor x = random(ROWS, INPUTS);
        Runnable product = () -> kernels.linear(x, linear, Activation.GELU_TANH).close();
        try (BatchExecutor lanes = new BatchExecutor(backend)) {
            int count = 4 * lanes.count();
            double shared = rate(count, () -> Collections.nCopies(count, product).forEach(Runnable::run));
            double apart = rate(count, () -> lanes.run(Collections.nCopies(count, product)));
            System.out.println(Math.max(shared, apart));
        }
    }

    private static double rate(int products, Runnable round) {
        round.run();
        double[] rates = new double[5];
        for (int i = 0; i < rates.length; i++) {
            long start = System.nanoTime();
            round.run();
            rates[i] = 2.0 * ROWS * INPUTS * OUTPUTS * products / (System.nanoTime() - start);
        }
        Arrays.sort(rates);
        return rates[rates.length / 2];
    }

    private static Tensor random(int rows, int columns) {
        Random random = new Random(rows);
        float[] values = new float[rows * columns];
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) random.nextGaussian() / 5;
        }
        return Tensor.of(values, rows, columns);
    }
}
