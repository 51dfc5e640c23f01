package dev.referent.scoring.layer;

import dev.referent.metrics.LabelledMention;
import dev.referent.metrics.MovingCentroids;
import dev.referent.metrics.Projection;
import dev.referent.metrics.Vectors;
import dev.referent.tensor.Backend;
import dev.referent.tensor.Matrix;
import java.util.List;

/** A layer's latest projection, with centroids that follow the mentions until the next. Not thread-safe. */
public record LiveFit(Projection projection, MovingCentroids centroids, int fittedMentions) {
    /** A mention that is learned (sign 1) or forgotten (sign -1). */
    record Move(LabelledMention mention, int sign) {}

    /** Live batches are small, and stay on the CPU. */
    public Matrix project(Vectors vectors, long[] rows) {
        return projection.apply(vectors, rows, Backend.CPU_PORTABLE);
    }

    public boolean canAssign() {
        return centroids.size() >= 2;
    }

    /** Moves the centroids. The rows from {@code firstRow} on are in {@code arrived}, and earlier ones are read. */
    void follow(List<Move> moves, Vectors stored, long firstRow, Matrix arrived) {
        Matrix earlier = project(
                stored,
                moves.stream()
                        .mapToLong(move -> move.mention().row())
                        .filter(row -> row < firstRow)
                        .toArray());
        int next = 0;
        for (Move move : moves) {
            long row = move.mention().row();
            if (row < firstRow) {
                centroids.update(move.mention().entity(), earlier, next++, move.sign());
            } else {
                centroids.update(move.mention().entity(), arrived, (int) (row - firstRow), move.sign());
            }
        }
    }
}
