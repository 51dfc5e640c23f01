package dev.referent.metrics;

import dev.referent.tensor.LinearAlgebra;
import dev.referent.tensor.Matrix;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The running sums of one layer: each entity's count and sum, and the scatter of all mentions. They are all that a
 * projection and its centroids need. Not thread-safe.
 *
 * <p>Sums are taken about an origin, the first vector seen, because hidden states lie far from zero and the variance
 * would drown in the square of the mean.
 */
public final class Moments {
    /** The scatter is updated for this many mentions at once, since one large product beats many outer products. */
    private static final int BATCH = 512;

    private final double[] origin;
    private final Map<String, Sum> sums = new HashMap<>();
    private final Matrix scatter; // [width, width]
    private final List<float[]> pending = new ArrayList<>();
    private int pendingSign = 1;
    private int count;
    private double turnover;

    public Moments(float[] origin) {
        this(new double[origin.length], Matrix.zeros(origin.length, origin.length));
        for (int i = 0; i < origin.length; i++) {
            this.origin[i] = origin[i];
        }
    }

    private Moments(double[] origin, Matrix scatter) {
        this.origin = origin;
        this.scatter = scatter;
    }

    /** The sums of these mentions, of which there must be one at least. */
    public static Moments of(Labels labels, int[] mentions, Vectors vectors) {
        Moments moments = new Moments(vectors.get(labels.mention(mentions[0]).row()));
        for (int i : mentions) {
            moments.add(
                    labels.mention(i).entity(), vectors.get(labels.mention(i).row()));
        }
        return moments;
    }

    /** The vector is kept for a while, and must not change. */
    public void add(String entity, float[] vector) {
        update(entity, vector, 1);
    }

    /** Takes back a vector that was added. */
    public void remove(String entity, float[] vector) {
        update(entity, vector, -1);
    }

    public Moments copy() {
        flush();
        Moments copy = new Moments(
                origin, new Matrix(width(), width(), scatter.values().clone()));
        sums.forEach((entity, sum) -> copy.sums.put(entity, sum.copy()));
        copy.count = count;
        copy.turnover = turnover;
        return copy;
    }

    /** A copy that has forgotten these mentions. */
    public Moments without(Labels labels, int[] mentions, Vectors vectors) {
        Moments rest = copy();
        for (int i : mentions) {
            rest.remove(
                    labels.mention(i).entity(), vectors.get(labels.mention(i).row()));
        }
        return rest;
    }

    public int width() {
        return origin.length;
    }

    public int count() {
        return count;
    }

    double[] origin() {
        return origin;
    }

    /** The entities that have a mention. Their sums are about the origin. */
    Map<String, Sum> sums() {
        return sums;
    }

    /** The sum of outer products about the origin. */
    Matrix scatter() {
        flush();
        return scatter;
    }

    /** The squared lengths of all that was ever added or removed: the scale of the rounding left in the sums. */
    double turnover() {
        return turnover;
    }

    private void update(String entity, float[] vector, int sign) {
        double[] offset = new double[width()];
        for (int i = 0; i < offset.length; i++) {
            offset[i] = vector[i] - origin[i];
            turnover += offset[i] * offset[i];
        }
        Sum.update(sums, entity, offset, sign);
        count += sign;
        if (sign != pendingSign || pending.size() == BATCH) {
            flush();
        }
        pendingSign = sign;
        pending.add(vector);
    }

    private void flush() {
        if (pending.isEmpty()) {
            return;
        }
        double[] products = LinearAlgebra.gram(about(origin, pending)).values();
        double[] values = scatter.values();
        for (int i = 0; i < values.length; i++) {
            values[i] += pendingSign * products[i];
        }
        pending.clear();
    }

    /** The vectors less the origin, as rows. */
    static Matrix about(double[] origin, List<float[]> vectors) {
        int width = origin.length;
        double[] values = new double[vectors.size() * width];
        for (int r = 0; r < vectors.size(); r++) {
            float[] vector = vectors.get(r);
            for (int i = 0; i < width; i++) {
                values[r * width + i] = vector[i] - origin[i];
            }
        }
        return new Matrix(vectors.size(), width, values);
    }
}
