package dev.referent.metrics;

import dev.referent.tensor.Backend;
import dev.referent.tensor.RowBatches;
import dev.referent.tensor.Tensor;
import dev.referent.tensor.Tensors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The moments of all the labelled mentions, and of all but each fold. Every mention enters one product: the whole is
 * the sum of the folds' scatters, and a training set is the whole less one of them. Not thread-safe.
 */
final class FoldMoments implements AutoCloseable {
    private final Labels labels;
    private final Vectors vectors;
    private final Tensors owned = new Tensors();
    private final List<Tensor> scatters = new ArrayList<>();
    private final Moments all;
    private @Nullable Moments training;

    /** @param earlier the same layer's scatters at another moment, to start from */
    FoldMoments(Labels labels, Vectors vectors, @Nullable FoldScatters earlier, Backend backend) {
        this.labels = labels;
        this.vectors = vectors;
        FoldScatters base = earlier != null && earlier.labels().folds() == labels.folds() ? earlier : null;
        double[] origin =
                base == null ? Moments.origin(vectors.get(labels.mention(0).row())) : base.origin();
        all = new Moments(labels.entities().size(), origin, backend);
        try {
            all.turnover = base == null ? 0 : base.turnover();
            for (int fold = 0; fold < Folds.COUNT; fold++) {
                Tensor scatter = owned.own(Moments.zeros(origin.length, origin.length, backend));
                scatters.add(scatter);
                all.add(labels, labels.inFold(fold), vectors, 1, base == null ? scatter : null);
                all.turnover += base == null ? Moments.trace(scatter) : catchUp(scatter, base, fold);
                Moments.kernels().call("add", all.scatter, scatter, 1).close();
            }
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    Moments all() {
        return all;
    }

    /** Valid until the next call. */
    Moments without(int fold) {
        if (training == null) {
            training = new Moments(all.counts.length, all.origin, all.backend);
        }
        training.set(all);
        training.add(labels, labels.inFold(fold), vectors, -1, null);
        Moments.kernels().call("add", training.scatter, scatters.get(fold), -1).close();
        return training;
    }

    FoldScatters scatters() {
        return new FoldScatters(
                labels,
                all.origin,
                scatters.stream()
                        .map(scatter -> FoldScatters.pack(scatter, all.width()))
                        .toList(),
                all.turnover);
    }

    /** Brings a fold's earlier scatter up to the labels, and returns the turnover of that. */
    private double catchUp(Tensor scatter, FoldScatters base, int fold) {
        try (Tensor earlier = base.unpack(fold)) {
            Moments.kernels().call("copy", scatter, earlier).close();
        }
        long[] before = base.labels().rows(base.labels().inFold(fold));
        long[] now = labels.rows(labels.inFold(fold));
        return change(scatter, missingFrom(before, now), 1) + change(scatter, missingFrom(now, before), -1);
    }

    private double change(Tensor scatter, long[] rows, int sign) {
        double before = Moments.trace(scatter);
        RowBatches.forEach(
                rows.length,
                all.origin,
                all.backend,
                vectors.select(rows),
                (from, to, batch) -> Moments.addScatter(scatter, batch, sign));
        return Math.abs(Moments.trace(scatter) - before);
    }

    private static long[] missingFrom(long[] ascending, long[] rows) {
        return Arrays.stream(rows)
                .filter(row -> Arrays.binarySearch(ascending, row) < 0)
                .toArray();
    }

    @Override
    public void close() {
        owned.close();
        all.close();
        if (training != null) {
            training.close();
        }
    }
}
