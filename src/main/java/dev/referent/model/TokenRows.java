package dev.referent.model;

import java.util.Arrays;

/**
 * The tokens of one pass through a model, one in each row.
 *
 * @param positions each token's place in its sequence
 * @param wanted the rows whose last states are read, in ascending order
 */
record TokenRows(long[] ids, long[] positions, long[] wanted) {
    /** oneDNN compiles and keeps a kernel for every number of rows that it meets. Rounding up leaves few. */
    private static final int STEP = 16;

    TokenRows {
        ids = padded(ids);
        positions = padded(positions);
    }

    int size() {
        return ids.length;
    }

    static long[] padded(long[] values) {
        return Arrays.copyOf(values, (values.length + STEP - 1) / STEP * STEP);
    }
}
