package dev.referent.tensor;

import java.util.Arrays;

/** A float64 matrix on the heap, row after row. It shares {@code values} with whoever made it. */
public record Matrix(int rows, int columns, double[] values) {
    public Matrix {
        if (rows < 0 || columns < 0 || (long) rows * columns != values.length) {
            throw new IllegalArgumentException(values.length + " values do not fill " + rows + " x " + columns);
        }
    }

    public static Matrix zeros(int rows, int columns) {
        return new Matrix(rows, columns, new double[Math.multiplyExact(rows, columns)]);
    }

    public double get(int row, int column) {
        return values[row * columns + column];
    }

    public void set(int row, int column, double value) {
        values[row * columns + column] = value;
    }

    /** A copy of one row. */
    public double[] row(int row) {
        return Arrays.copyOfRange(values, row * columns, (row + 1) * columns);
    }

    /** A copy of the columns from {@code from} up to {@code to}. */
    public Matrix columns(int from, int to) {
        Matrix kept = zeros(rows, to - from);
        for (int r = 0; r < rows; r++) {
            System.arraycopy(values, r * columns + from, kept.values, r * kept.columns, kept.columns);
        }
        return kept;
    }

    /** Undoes {@link #pick}: overwrites those rows with the rows of {@code picked}. */
    public void put(int[] indices, Matrix picked) {
        for (int i = 0; i < indices.length; i++) {
            System.arraycopy(picked.values, i * columns, values, indices[i] * columns, columns);
        }
    }

    /** A copy of those rows, in that order. */
    public Matrix pick(int[] indices) {
        Matrix picked = zeros(indices.length, columns);
        for (int i = 0; i < indices.length; i++) {
            System.arraycopy(values, indices[i] * columns, picked.values, i * columns, columns);
        }
        return picked;
    }

    @Override
    public String toString() {
        return rows + " x " + columns;
    }
}
