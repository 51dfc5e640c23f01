package dev.referent.corpus;

import java.util.Locale;

/**
 * Where a person finds a record, such as "news.csv row 12".
 *
 * @param source a file's name, or a topic and its partition
 */
public record Place(String source, Unit unit, long number) {

    /** What the number counts. All but offsets count from 1. */
    public enum Unit {
        LINE,
        /** As a spreadsheet numbers them: a cell with line breaks lies in one row. */
        ROW,
        /** Of a JSON array. */
        ITEM,
        OFFSET
    }

    public static Place line(String file, long number) {
        return new Place(file, Unit.LINE, number);
    }

    /** "row 12". */
    public String withinSource() {
        return unit.name().toLowerCase(Locale.ROOT) + " " + number;
    }

    @Override
    public String toString() {
        return source + " " + withinSource();
    }
}
