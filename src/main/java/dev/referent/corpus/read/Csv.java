package dev.referent.corpus.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.referent.base.Json;
import dev.referent.base.Texts;
import dev.referent.corpus.BadRecordException;
import dev.referent.corpus.Draft;
import dev.referent.corpus.Fields;
import dev.referent.corpus.JsonText;
import dev.referent.corpus.LineReader;
import dev.referent.corpus.Span;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** CSV and TSV: a row for each mention, or for each text. */
final class Csv {
    /** What a spreadsheet leaves of a long id. */
    private static final Pattern ROUNDED = Pattern.compile("[0-9][.,][0-9]+E\\+[0-9]+");

    /** What pandas makes of an id in a column that has gaps. */
    private static final Pattern WHOLE_FLOAT = Pattern.compile("[0-9]+[.,]0");

    private static final Pattern LIST = Pattern.compile("\\s*\\[\\s*[\\[{\\]].*|\\s*\\[\\s*[\"'].*", Pattern.DOTALL);

    private final Columns columns;
    private final Reading reading;
    private @Nullable Draft previous;

    private Csv(Columns columns, Reading reading) {
        this.columns = columns;
        this.reading = reading;
    }

    static void read(LineReader lines, FileHead head, Reading reading) throws IOException, BadRecordException {
        Columns columns = Columns.of(head, reading.options());
        reading.formats().add(columns.dialect().separator() == '\t' ? Format.TSV : Format.CSV);
        if (!columns.description().isEmpty()) {
            reading.notes().add(columns.description());
        }
        if (head.lines().stream().limit(Math.max(0, columns.skipped() - 1)).anyMatch(line -> !line.isBlank())) {
            reading.notes().add("Skipped what stands above the header in row " + columns.skipped());
        }
        Csv table = new Csv(columns, reading);
        RowSplitter rows = new RowSplitter(lines, columns, reading.file());
        for (RawRecord next = rows.next(); next != null; next = rows.next()) {
            RawRecord row = next;
            reading.attempt(row, () -> table.take(row));
        }
    }

    private void take(RawRecord row) throws BadRecordException {
        String line = reading.text(row);
        Dialect dialect = columns.dialect();
        List<String> cells = dialect.separator() == '\t'
                ? dialect.cellsOrPieces(line)
                : dialect.cells(line)
                        .orElseThrow(() -> new BadRecordException("the row's quotes do not pair up. Put a cell that"
                                + " has a quote in quotes, and write that quote twice."));
        if (cells.stream().allMatch(String::isBlank) || cells.equals(columns.header()) || FileHead.isFence(line)) {
            return;
        }
        requireWidth(cells);
        Draft draft = FlatRecord.read(row, fields(cells), reading);
        // An id may be the text's or the row's. Either way, the first one names the text.
        Draft before = previous;
        String document = columns.has("document") || !columns.has("id")
                ? draft.document()
                : before != null && before.text().equals(draft.text()) ? before.document() : draft.id();
        previous = draft.withId(null).in(document, draft.offset());
        reading.output().part(row, previous, true);
    }

    private void requireWidth(List<String> cells) throws BadRecordException {
        int width = columns.width();
        int needed = 1
                + Stream.of("text", "start", "end", "surface")
                        .mapToInt(field -> columns.indices().getOrDefault(field, 0))
                        .max()
                        .orElse(0);
        boolean surplus = cells.stream().skip(width).anyMatch(cell -> !cell.isBlank())
                || (cells.size() > Math.max(width, columns.header().size()) && isCut(cells));
        if (surplus || cells.size() < needed) {
            throw new BadRecordException("the row has " + Texts.count(cells.size(), "cell") + ", and the table has "
                    + Texts.count(Math.max(width, needed), "column") + ". Put a cell in quotes if it has a "
                    + (surplus ? "separator" : "line break") + " in it.");
        }
    }

    /** Whether the text seems to go on in the next cell, after a comma and a space. */
    private boolean isCut(List<String> cells) {
        return cells.get(columns.text() + 1).matches(" \\S.*");
    }

    private Fields fields(List<String> cells) throws BadRecordException {
        ObjectNode row = JsonNodeFactory.instance.objectNode();
        for (Map.Entry<String, Integer> column : columns.indices().entrySet()) {
            String field = column.getKey();
            String cell = column.getValue() < cells.size() ? cells.get(column.getValue()) : "";
            if (field.equals("text") && !columns.moreText().isEmpty()) {
                cell = Stream.concat(
                                Stream.of(cell),
                                columns.moreText().stream()
                                        .filter(c -> c < cells.size())
                                        .map(cells::get))
                        .filter(part -> !part.isBlank())
                        .collect(Collectors.joining(" "));
            }
            if (cell.isBlank()) {
                continue;
            }
            if (field.equals("mentions") || (field.equals("label") && !columns.placesMentions())) {
                spansOrClass(field, cell, row);
            } else {
                row.put(field, field.equals("text") || field.equals("surface") ? cell : id(field, Texts.strip(cell)));
            }
        }
        return new Fields(row, "the row");
    }

    private void spansOrClass(String field, String cell, ObjectNode row) throws BadRecordException {
        if (LIST.matcher(cell).matches()) {
            ArrayNode mentions = row.putArray("mentions");
            for (JsonNode node : JsonText.parse(cell)) {
                mentions.add(node.isTextual() ? node : underOurNames(node, mentions.size()));
            }
        } else if (field.equals("mentions")) {
            throw new BadRecordException("the mentions must be a JSON array, not " + Texts.quoted(cell));
        } else if (!columns.has("topic")) {
            reading.notes().add("Read the labels as topics, since no column says where a mention is");
            row.put("topic", cell);
        }
    }

    private static JsonNode underOurNames(JsonNode node, int index) throws BadRecordException {
        Span span = JsonSpans.span(JsonSpans.fields(node, index));
        ObjectNode ours = Json.MAPPER.valueToTree(span);
        return ours.set("label", ours.remove("type"));
    }

    private static String id(String field, String cell) throws BadRecordException {
        if (field.equals("entity") && ROUNDED.matcher(cell).matches()) {
            throw new BadRecordException("the entity " + Texts.quoted(cell)
                    + " is a number that a spreadsheet has rounded. Format the column as text.");
        }
        return WHOLE_FLOAT.matcher(cell).matches() ? cell.substring(0, cell.length() - 2) : cell;
    }
}
