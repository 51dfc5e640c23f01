package dev.referent.store;

import java.util.Arrays;
import java.util.OptionalLong;

/** Where in the log the sentence of each vector row lies, at 16 bytes a sentence. Not thread-safe. */
final class RowIndex {
    private long[] firstRows = new long[16];
    private long[] positions = new long[16];
    private int size;
    private long rows;

    /** Sentences come in the order of their rows, which leave no gap. */
    void add(long firstRow, int mentions, long position) {
        if (mentions == 0) {
            return;
        }
        if (size == firstRows.length) {
            firstRows = Arrays.copyOf(firstRows, size + size / 2);
            positions = Arrays.copyOf(positions, firstRows.length);
        }
        firstRows[size] = firstRow;
        positions[size++] = position;
        rows = firstRow + mentions;
    }

    OptionalLong position(long row) {
        if (row < 0 || row >= rows) {
            return OptionalLong.empty();
        }
        int found = Arrays.binarySearch(firstRows, 0, size, row);
        return OptionalLong.of(positions[found >= 0 ? found : -found - 2]);
    }
}
