package dev.referent.tensor;

/** How fast a device multiplies matrices just now, for estimates of time. */
public final class ProductRate {
    private static final int WIDTH = 768;
    private static final int RUNS = 12;

    private ProductRate() {}

    /** In operations a second. Takes about a third of a second on two cores. */
    public static double measure(Kernels kernels) {
        long rows = kernels.batchTokens();
        try (Tensor x = kernels.zeros(rows, WIDTH);
                Tensor weight = kernels.zeros(4 * WIDTH, WIDTH);
                Tensor first = kernels.indices(new long[] {0})) {
            long started = 0;
            for (int run = -2; run < RUNS; run++) {
                started = run == 0 ? System.nanoTime() : started;
                try (Tensor product = kernels.scores(x, weight);
                        Tensor row = kernels.rows(product, first)) {
                    row.floats(); // waits for a GPU
                }
            }
            return RUNS * 2.0 * rows * WIDTH * 4 * WIDTH / ((System.nanoTime() - started) / 1e9);
        }
    }
}
