package dev.referent.metrics;

import dev.referent.base.Hashes;
import dev.referent.tensor.Matrix;
import java.util.List;
import java.util.SplittableRandom;

/** The points of the random and unique mention baselines. */
public final class Noise {
    private Noise() {}

    /** A standard normal row for each key, which depends on nothing else. More dimensions only add columns. */
    public static Matrix points(List<String> keys, int dimensions) {
        Matrix points = Matrix.zeros(keys.size(), dimensions);
        for (int r = 0; r < keys.size(); r++) {
            SplittableRandom random = new SplittableRandom(Hashes.seed(keys.get(r)));
            for (int c = 0; c < dimensions; c++) {
                points.set(r, c, random.nextGaussian());
            }
        }
        return points;
    }
}
