package dev.referent.tensor;

import java.nio.FloatBuffer;

/**
 * Multiplies blocks of points with fixed float32 rows, and keeps only the least product of each point with each group
 * of rows. The products never leave the processor's cache. Not thread-safe.
 */
public final class LeastProducts implements AutoCloseable {
    /** A group is this many consecutive rows. The last may have fewer. */
    public static final int GROUP = 32;

    /** The points in a block. */
    public static final int BLOCK = 256;

    /** So many rows' products with a block take 768 KB. */
    private static final int TILE = 768;

    private final Tensor tiles; // [tile, row, width]
    private final Tensor block; // [width, point]
    private final Tensor products; // [row, point]
    private final Tensor least; // [tile, group, point]

    /** Copies the rows, [row, width], of which there must be one at least. */
    public LeastProducts(float[] rows, int width) {
        int count = rows.length / width;
        long tileCount = ((long) count + TILE - 1) / TILE;
        long groups = (count + tileCount * GROUP - 1) / (tileCount * GROUP); // in a tile
        tiles = Tensor.of(FloatFormat.FP32, new long[] {tileCount, groups * GROUP, width}, memory -> {
            FloatBuffer values = memory.asFloatBuffer().put(rows);
            while (values.hasRemaining()) {
                values.put(rows, rows.length - width, width); // repeating the last row changes no least product
            }
        });
        block = unfilled(width, BLOCK);
        products = unfilled(groups * GROUP, BLOCK);
        least = unfilled(tileCount, groups, BLOCK);
    }

    /**
     * Multiplies one block.
     *
     * @param points [width, BLOCK]: a column for each point
     * @param into gets [group][BLOCK]
     */
    public void compute(float[] points, float[][] into) {
        block.withMemory(memory -> memory.asFloatBuffer().put(points));
        try (Tensor result = LinearAlgebra.script().call("least_products", tiles, block, products, least)) {
            result.withMemory(memory -> {
                FloatBuffer values = memory.asFloatBuffer();
                for (float[] group : into) {
                    values.get(group);
                }
                return into;
            });
        }
    }

    private static Tensor unfilled(long... shape) {
        return Tensor.of(FloatFormat.FP32, shape, unused -> {});
    }

    @Override
    public void close() {
        tiles.close();
        block.close();
        products.close();
        least.close();
    }
}
