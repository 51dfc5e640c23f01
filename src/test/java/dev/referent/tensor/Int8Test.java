package dev.referent.tensor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class Int8Test {
    private static final int ROWS = 16;
    private static final int OUTPUTS = 48;

    private final Random random = new Random(5);

    @BeforeAll
    static void needsInt8() {
        assumeTrue(Backend.choose(DeviceChoice.CPU).hasInt8(), "this processor has no int8 kernels");
    }

    @ParameterizedTest
    @ValueSource(ints = {7, 36, 384, 768})
    void aProductOfAnyWidthIsWithinTwoPercent(int width) {
        float[] x = gaussian(ROWS * width);
        float[] weight = gaussian(OUTPUTS * width);
        assertThat(relativeError(x, weight, width)).isLessThan(0.02);
    }

    /** Rounded as they are, such rows would have a step of 0.2, and an error of 6%. */
    @Test
    void aHugeColumnLeavesTheOthersTheirLevels() {
        int width = 768;
        float[] x = gaussian(ROWS * width);
        float[] weight = gaussian(OUTPUTS * width);
        for (int row = 0; row < ROWS; row++) {
            x[row * width + 5] = 50;
        }
        for (int output = 0; output < OUTPUTS; output++) {
            weight[output * width + 5] = 0;
        }
        assertThat(relativeError(x, weight, width)).isLessThan(0.03);
    }

    /** Rotated, the rows of an identity matrix hold only their largest and their least value, in long runs. */
    @Test
    void theLargestBytesTimesTheLargestWeightsAreNotClipped() {
        int width = 256;
        float[] identity = new float[width * width];
        for (int i = 0; i < width; i++) {
            identity[i * width + i] = 1;
        }
        assertThat(product(identity, identity, width)).containsExactly(identity, within(0.01f));
    }

    @Test
    void aRowsResultIsTheSameInEveryBatch() {
        int width = 768;
        float[] weight = gaussian(OUTPUTS * width);
        float[] many = gaussian(7 * ROWS * width);
        Arrays.fill(many, 0, width / 2, 1e6f);
        float[] together = product(many, weight, width);
        float[] alone = product(Arrays.copyOfRange(many, 3 * width, (3 + ROWS) * width), weight, width);
        assertThat(alone).isEqualTo(Arrays.copyOfRange(together, 3 * OUTPUTS, (3 + ROWS) * OUTPUTS));
    }

    @Test
    void zerosOnEitherSideGiveZeros() {
        assertThat(product(new float[ROWS * 32], gaussian(OUTPUTS * 32), 32))
                .containsExactly(new float[ROWS * OUTPUTS], within(0f));
        assertThat(product(gaussian(ROWS * 32), new float[OUTPUTS * 32], 32))
                .containsExactly(new float[ROWS * OUTPUTS], within(0f));
    }

    private static double relativeError(float[] x, float[] weight, int width) {
        float[] actual = product(x, weight, width);
        double error = 0;
        double size = 0;
        for (int at = 0; at < ROWS * OUTPUTS; at++) {
            double expected = 0;
            for (int i = 0; i < width; i++) {
                expected += (double) x[at / OUTPUTS * width + i] * weight[at % OUTPUTS * width + i];
            }
            error += Math.pow(actual[at] - expected, 2);
            size += expected * expected;
        }
        return Math.sqrt(error / size);
    }

    private static float[] product(float[] x, float[] weight, int width) {
        Kernels kernels = Kernels.int8(Backend.CPU_ONEDNN);
        int outputs = weight.length / width;
        try (Tensors owner = new Tensors()) {
            Kernels.Linear linear = kernels.load(
                    owner.own(Tensor.of(weight, outputs, width)), owner.own(kernels.zeros(outputs)), owner);
            Tensor input = owner.own(kernels.forLinear(owner.own(Tensor.of(x, x.length / width, width))));
            return owner.own(kernels.linear(input, linear, Activation.NONE)).floats();
        }
    }

    private float[] gaussian(int size) {
        float[] values = new float[size];
        for (int i = 0; i < size; i++) {
            values[i] = (float) random.nextGaussian();
        }
        return values;
    }
}
