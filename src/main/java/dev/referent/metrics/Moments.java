package dev.referent.metrics;

import dev.referent.tensor.Matrix;
import dev.referent.tensor.RowProducts;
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
    private final Matrix scatter; // [width, width], the lower triangle
    private final List<float[]> added = new ArrayList<>(); // these two are not in the scatter yet
    private final List<float[]> removed = new ArrayList<>();
    private final double[] offset; // of the vector in hand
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
        offset = new double[origin.length];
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

    /** Another thread may use the copy while this one changes. */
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

    /** The sum of outer products about the origin. Only the lower triangle is filled. */
    Matrix scatter() {
        flush();
        return scatter;
    }

    /** The squared lengths of all that was ever added or removed: the scale of the rounding left in the sums. */
    double turnover() {
        return turnover;
    }

    private void update(String entity, float[] vector, int sign) {
        turnover += subtractOrigin(vector, offset);
        Sum.update(sums, entity, offset, sign);
        count += sign;
        List<float[]> pending = sign > 0 ? added : removed;
        pending.add(vector);
        if (pending.size() == BATCH) {
            flush(pending, sign);
        }
    }

    private void flush() {
        flush(added, 1);
        flush(removed, -1);
    }

    private void flush(List<float[]> pending, int sign) {
        RowProducts.addGram(scatter, sign, pending.size(), (row, i) -> subtractOrigin(pending.get(i), row));
        pending.clear();
    }

    /** Returns the squared length of the difference. */
    private double subtractOrigin(float[] vector, double[] into) {
        double length = 0;
        for (int i = 0; i < into.length; i++) {
            into[i] = vector[i] - origin[i];
            length += into[i] * into[i];
        }
        return length;
    }
}
