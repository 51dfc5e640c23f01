package dev.referent.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The vectors hold small integers, so every sum is exact. */
class MomentsTest {
    private static final int WIDTH = 131;

    private record Held(String entity, float[] vector) {}

    private final Random random = new Random(1);
    private final float[] origin = vector();

    @Test
    void aCopyAndItsOriginalEachHoldTheSumsOfTheirOwnVectors() {
        Moments original = new Moments(origin);
        List<Held> inOriginal = new ArrayList<>();
        change(original, inOriginal, 2000);
        Moments copy = original.copy();
        List<Held> inCopy = new ArrayList<>(inOriginal);
        change(original, inOriginal, 15);
        change(copy, inCopy, 15);
        assertSums(original, inOriginal);
        assertSums(copy, inCopy);
    }

    private void change(Moments moments, List<Held> held, int times) {
        for (int i = 0; i < times; i++) {
            if (!held.isEmpty() && random.nextInt(3) == 0) {
                Held gone = held.remove(random.nextInt(held.size()));
                moments.remove(gone.entity(), gone.vector());
            } else {
                Held next = new Held("e" + random.nextInt(30), vector());
                held.add(next);
                moments.add(next.entity(), next.vector());
            }
        }
    }

    private void assertSums(Moments moments, List<Held> held) {
        Map<String, double[]> sums = new HashMap<>();
        double[] scatter = new double[WIDTH * WIDTH];
        for (Held one : held) {
            double[] sum = sums.computeIfAbsent(one.entity(), unused -> new double[WIDTH]);
            for (int i = 0; i < WIDTH; i++) {
                double offset = one.vector()[i] - origin[i];
                sum[i] += offset;
                for (int j = 0; j <= i; j++) {
                    scatter[i * WIDTH + j] += offset * (one.vector()[j] - origin[j]);
                }
            }
        }
        assertThat(moments.count()).isEqualTo(held.size());
        assertThat(moments.scatter().values()).isEqualTo(scatter);
        assertThat(moments.sums().keySet()).isEqualTo(sums.keySet());
        moments.sums().forEach((entity, sum) -> assertThat(sum.values()).isEqualTo(sums.get(entity)));
    }

    private float[] vector() {
        float[] vector = new float[WIDTH];
        for (int i = 0; i < WIDTH; i++) {
            vector[i] = random.nextInt(100);
        }
        return vector;
    }
}
