package dev.referent.corpus.read;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * How a table writes its cells.
 *
 * @param padded whether a space after each separator is layout. Otherwise it is text, and offsets count it.
 */
record Dialect(char separator, boolean padded, CSVFormat format) {

    static Dialect of(String firstRow, char separator) {
        String[] pieces = firstRow.stripTrailing().split(Pattern.quote(String.valueOf(separator)), -1);
        boolean padded = pieces.length > 1
                && Arrays.stream(pieces).skip(1).allMatch(piece -> piece.isEmpty() || piece.startsWith(" "))
                && !pieces[1].isEmpty();
        return new Dialect(
                separator,
                padded,
                CSVFormat.DEFAULT
                        .builder()
                        .setDelimiter(separator)
                        .setIgnoreSurroundingSpaces(padded)
                        .get());
    }

    /** Empty where its quotes do not make it one row. */
    Optional<List<String>> cells(String row) {
        if (row.indexOf('"') < 0) {
            return Optional.of(pieces(row)); // a parser's buffers cost more than a short row does
        }
        try (CSVParser parser = CSVParser.parse(row, format)) {
            List<CSVRecord> records = parser.getRecords();
            return records.size() == 1 ? Optional.of(records.get(0).toList()) : Optional.empty();
        } catch (IOException | UncheckedIOException e) {
            return Optional.empty();
        }
    }

    List<String> cellsOrPieces(String row) {
        return cells(row).orElseGet(() -> pieces(row));
    }

    /** Takes quotes as text, as many files with tabs do. */
    List<String> pieces(String row) {
        List<String> pieces = new ArrayList<>();
        int from = 0;
        while (from <= row.length()) {
            int next = row.indexOf(separator, from);
            int to = next < 0 ? row.length() : next;
            pieces.add(padded ? row.substring(from, to).strip() : row.substring(from, to));
            from = to + 1;
        }
        return pieces;
    }

    /** Whether the line ends inside a quoted cell, so that its row goes on. */
    boolean endsQuoted(byte[] line, boolean startsQuoted) {
        boolean quoted = startsQuoted;
        boolean mayOpen = !startsQuoted;
        for (byte b : line) {
            if (b == '"' && (quoted || mayOpen)) {
                quoted = !quoted;
                mayOpen = true; // a doubled quote closes and opens
            } else {
                mayOpen = b == separator || (mayOpen && padded && b == ' ');
            }
        }
        return quoted;
    }
}
