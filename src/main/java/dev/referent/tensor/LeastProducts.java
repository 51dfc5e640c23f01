package dev.referent.tensor;

import java.nio.FloatBuffer;

/**
 * Multiplies points with fixed float32 rows, and keeps only the least product of each point with each group of rows.
 * The products never leave the processor's cache.
 */
public final class LeastProducts implements AutoCloseable {
    /** A group is this many consecutive rows. The last may have fewer. */
    public static final int GROUP = 32;

    /** So many rows by so many points make a tile of 768 KB. */
    private static final int TILE_ROWS = 768;

    private static final int TILE_POINTS = 256;

    private final int width;
    private final int groups;
    private final Tensor tiles; // [tile, row, width]

    /** @param rows [row, width], one at least */
    public LeastProducts(float[] rows, int width) {
        this.width = width;
        int count = rows.length / width;
        groups = parts(count, GROUP);
        int tileCount = parts(count, TILE_ROWS);
        long[] shape = {tileCount, (long) GROUP * parts(groups, tileCount), width};
        tiles = padded(shape, rows, count);
    }

    /**
     * @param points [count, width], one at least
     * @param least gets [count, groups]
     */
    public void compute(float[] points, int count, float[] least) {
        long[] shape = {parts(count, TILE_POINTS), TILE_POINTS, width};
        try (Tensor input = padded(shape, points, count);
                Tensor output = LinearAlgebra.script().call("least_products", tiles, input, GROUP, groups)) {
            output.withMemory(memory -> memory.asFloatBuffer().get(least, 0, count * groups));
        }
    }

    /** Repeats the last row to fill the shape, which changes no least product. */
    private Tensor padded(long[] shape, float[] rows, int count) {
        return Tensor.of(FloatFormat.FP32, shape, memory -> {
            FloatBuffer values = memory.asFloatBuffer().put(rows, 0, count * width);
            while (values.hasRemaining()) {
                values.put(rows, (count - 1) * width, width);
            }
        });
    }

    private static int parts(int whole, int part) {
        return (whole + part - 1) / part;
    }

    @Override
    public void close() {
        tiles.close();
    }
}
