package dev.referent.export;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/**
 * A CSV file that is safe to open in a spreadsheet. Its first column is {@code model} and its last {@code note}, which
 * says why a row lacks a value.
 */
final class CsvTable {
    private static final CSVFormat FORMAT =
            CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.NON_NUMERIC).get();

    /** Without it, Excel reads the file in a legacy encoding. */
    private static final char BYTE_ORDER_MARK = '\uFEFF';

    /** Text that only looks guarded is guarded too, so that a reader can always undo the guard. */
    private static final Pattern FORMULA = Pattern.compile("'*[=+\\-@\\t\\r]");

    private final Writer out;
    private final int columns;

    CsvTable(Writer out, List<String> header) throws IOException {
        this.out = out;
        columns = header.size();
        out.write(BYTE_ORDER_MARK);
        out.write("model," + String.join(",", header) + ",note" + FORMAT.getRecordSeparator());
    }

    /** Cells that are null, or left off at the end, stay empty. */
    void row(String model, @Nullable String note, @Nullable Object... cells) {
        Object[] row = new Object[columns + 2];
        row[0] = model;
        System.arraycopy(cells, 0, row, 1, cells.length);
        row[columns + 1] = note;
        for (int c = 0; c < row.length; c++) {
            if (row[c] instanceof String text && FORMULA.matcher(text).lookingAt()) {
                row[c] = "'" + text;
            }
        }
        try {
            FORMAT.printRecord(out, row);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
