import dev.referent.tensor.Activation;
import dev.referent.tensor.Backend;
import dev.referent.tensor.BatchExecutor;
import dev.referent.tensor.DeviceChoice;
import dev.referent.tensor.FloatFormat;
import dev.referent.tensor.Kernels;
import dev.referent.tensor.Tensor;
import dev.referent.tensor.Tensors;
import java.util.Arrays;
import java.util.Collections;
import java.util.Random;

/**
 * Prints the most that an encoder could reach on this machine: the rate, in GFLOP/s, of a bare product of 1024 x 3072
 * x 768, the fastest of GPT-2's shapes. It is the better of all cores on one product and one product on each core, each
 * the median of five rounds.
 *
 * <p>Usage: {@code ProductRate.java [fp32|bf16|int8]}. The input is rounded before the clock starts.
 */
public final class ProductRate {
    private static final int ROWS = 1024;
    private static final int INPUTS = 3072;
    private static final int OUTPUTS = 768;

    private ProductRate() {}

    public static void main(String[] args) {
        Backend backend = Backend.choose(DeviceChoice.CPU);
        Kernels kernels = kernels(backend, args.length == 0 ? "fp32" : args[0]);
        try (Tensors owner = new Tensors();
                BatchExecutor lanes = new BatchExecutor(backend)) {
            Kernels.Linear linear =
                    kernels.load(owner.own(random(OUTPUTS, INPUTS)), owner.own(kernels.zeros(OUTPUTS)), owner);
            Tensor x = owner.own(kernels.forLinear(owner.own(random(ROWS, INPUTS))));
            Runnable product = () -> kernels.linear(x, linear, Activation.NONE).close();
            int count = 8 * lanes.count();
            double shared = rate(count, () -> Collections.nCopies(count, product).forEach(Runnable::run));
            double apart = rate(count, () -> lanes.run(Collections.nCopies(count, product)));
            System.out.println(Math.max(shared, apart));
        }
    }

    private static Kernels kernels(Backend backend, String precision) {
        if (precision.equals("int8") && backend.hasInt8()) {
            return Kernels.int8(backend);
        }
        if (precision.equals("bf16") && backend.hasBf16()) {
            return new Kernels(backend, FloatFormat.BF16);
        }
        if (precision.equals("fp32")) {
            return new Kernels(backend, FloatFormat.FP32);
        }
        throw new IllegalArgumentException("this processor has no kernels for " + precision);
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
