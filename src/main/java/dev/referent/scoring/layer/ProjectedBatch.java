package dev.referent.scoring.layer;

import dev.referent.tensor.Matrix;
import java.util.Map;

/**
 * The mentions that have just been stored, in each layer that has a projection.
 *
 * @param firstRow the store's row for the first point
 */
public record ProjectedBatch(long firstRow, Map<LayerState, Matrix> points) {
    /** For a change that brings no mention. */
    public static final ProjectedBatch NONE = new ProjectedBatch(Long.MAX_VALUE, Map.of());

    public Matrix in(LayerState layer) {
        return points.getOrDefault(layer, Matrix.zeros(0, 0));
    }
}
