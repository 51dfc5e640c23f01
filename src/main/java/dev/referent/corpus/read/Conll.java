package dev.referent.corpus.read;

import dev.referent.base.Texts;
import dev.referent.corpus.BadRecordException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Tokens with their tags in columns: CoNLL NER, and ZELDA's files, which tag a Wikipedia id and then a title.
 *
 * @param extra the column of ZELDA's titles, or else that of entities; -1 for none
 * @param bare whether the tags are plain labels, such as PER
 */
record Conll(Format format, Separator separator, int token, int tag, int extra, boolean bare, ReadOptions options)
        implements TokenFile.Layout {
    private static final Pattern CHUNK = Pattern.compile("[BI]-(NP|NC)");
    private static final Pattern PAGE_ID = Pattern.compile("[BI]-[0-9]+");
    private static final Set<String> PLACEHOLDERS = Set.of("", "_", "-", "O", "*", "--");
    private static final Set<String> HEADERS = Set.of("tag", "tags", "label", "labels", "ner", "nertag", "nertags");
    private static final int MOST_COLUMNS = 16;

    static boolean recognise(FileHead head) {
        return find(head, ReadOptions.DEFAULT) != null || isNumbered(rows(head, separator(head)));
    }

    static Conll of(FileHead head, ReadOptions options, Notes notes) throws BadRecordException {
        Conll found = find(head, options);
        if (found == null && isNumbered(rows(head, separator(head)))) {
            Tags.named("0", options.tags());
            return new Conll(
                    Format.CONLL,
                    separator(head),
                    0,
                    1,
                    -1,
                    options.tags().stream().noneMatch(Tags::hasPrefix),
                    options);
        }
        if (found == null) {
            throw new BadRecordException("no column holds tags such as O, B-PER and I-PER");
        }
        boolean entities = found.format() == Format.CONLL && found.extra() >= 0;
        if (entities || found.token() > 0 || (found.format() == Format.CONLL && found.tag() > 1)) {
            notes.add("Read column " + (found.token() + 1) + " as tokens and column " + (found.tag() + 1) + " as tags"
                    + (entities ? ", with entities in column " + (found.extra() + 1) : ""));
        }
        return found;
    }

    private static @Nullable Conll find(FileHead head, ReadOptions options) {
        Separator separator = separator(head);
        List<String[]> rows = rows(head, separator);
        int width = Math.min(
                MOST_COLUMNS, rows.stream().mapToInt(row -> row.length).max().orElse(0));
        List<Integer> tagged = IntStream.range(0, width)
                .filter(c -> share(rows, c, cell -> Tags.isOutside(cell) || Tags.hasPrefix(cell)) >= 0.7)
                .filter(c -> share(rows, c, CHUNK.asMatchPredicate()) == 0)
                .boxed()
                .toList();
        int tag = tagged.stream()
                .filter(c -> share(rows, c, Tags::hasPrefix) > 0)
                .findFirst()
                .orElse(width - 1);
        boolean bare = share(rows, tag, Tags::hasPrefix) == 0
                && share(rows, tag, cell -> !cell.isEmpty() && !Tags.isOutside(cell)) > 0;
        if (width < 2 || (!tagged.contains(tag) && !(bare && share(rows, tag, Tags::isOutside) >= 0.3))) {
            return null;
        }
        int token = tag == 0 || (tag > 1 && share(rows, 0, cell -> cell.matches("[0-9]+(-[0-9]+)?")) >= 0.9) ? 1 : 0;
        boolean zelda = options.format() == Format.ZELDA_CONLL
                || (options.format() == null
                        && separator != Separator.SPACE
                        && tagged.contains(tag + 1)
                        && share(rows, tag, PAGE_ID.asMatchPredicate()) > 0);
        int extra = zelda ? tag + 1 : entityColumn(rows, width, token, tag, tagged);
        return new Conll(zelda ? Format.ZELDA_CONLL : Format.CONLL, separator, token, tag, extra, bare, options);
    }

    /** One that is empty outside mentions, and not always inside them. */
    private static int entityColumn(List<String[]> rows, int width, int token, int tag, List<Integer> tagged) {
        List<String[]> outside =
                rows.stream().filter(row -> Tags.isOutside(cell(row, tag))).toList();
        return IntStream.range(0, width)
                .filter(c -> c != token && c != tag && share(outside, c, PLACEHOLDERS::contains) == 1)
                .filter(c -> share(rows, c, PLACEHOLDERS::contains) < 1
                        && !(tagged.contains(c) && share(rows, c, Tags::hasPrefix) > 0))
                .findFirst()
                .orElse(-1);
    }

    private static boolean isNumbered(List<String[]> rows) {
        return rows.stream().allMatch(row -> row.length == 2) && share(rows, 1, Tags::isNumber) == 1;
    }

    /** The first that sets cells apart in most lines. */
    private static Separator separator(FileHead head) {
        List<String> lines = head.lines().stream()
                .filter(line -> !line.isBlank() && !FileHead.isComment(line) && !TokenFile.startsDocument(line))
                .map(String::strip)
                .toList();
        return Arrays.stream(Separator.values())
                .filter(separator -> 2 * lines.stream().filter(separator::isIn).count() > lines.size())
                .findFirst()
                .orElse(Separator.SPACE);
    }

    private static List<String[]> rows(FileHead head, Separator separator) {
        return head.lines().stream()
                .filter(line ->
                        !separator.isEmptyRow(line) && !FileHead.isComment(line) && !TokenFile.startsDocument(line))
                .map(line -> separator.cells(line))
                .filter(row -> !isHeader(row))
                .toList();
    }

    private static double share(List<String[]> rows, int column, Predicate<String> test) {
        return rows.stream().filter(row -> test.test(cell(row, column))).count() / (double) Math.max(1, rows.size());
    }

    private static String cell(String[] row, int column) {
        return column >= 0 && column < row.length ? Texts.strip(row[column]) : "";
    }

    private static boolean isHeader(String[] row) {
        return row.length > 1
                && Arrays.stream(row).noneMatch(cell -> Tags.isOutside(cell) || Tags.hasPrefix(cell))
                && Arrays.stream(row).anyMatch(name -> WordBoundaries.key(name).matches("(token|word)s?"))
                && Arrays.stream(row).anyMatch(name -> HEADERS.contains(WordBoundaries.key(name)));
    }

    @Override
    public Tags newSentence(Notes notes) {
        return new Tags(bare, format == Format.ZELDA_CONLL ? LabelKind.ENTITIES : options.labels(), notes);
    }

    @Override
    public boolean isEmptyRow(String line) {
        return separator.isEmptyRow(line);
    }

    @Override
    public boolean isComment(String line, boolean startsSentence) {
        if (!line.startsWith("#")) {
            return startsSentence && isHeader(separator.cells(line));
        }
        String[] row = separator.cells(line);
        String found = cell(row, tag);
        boolean tagged = Tags.isOutside(found) || Tags.hasPrefix(found) || Tags.isNumber(found);
        return startsSentence && !(tagged || (bare && row.length == tag + 1 && !found.contains("=")));
    }

    @Override
    public void add(String line, Tags sentence) throws BadRecordException {
        String[] row = separator.cells(line);
        String found = Tags.named(cell(row, tag), options.tags());
        String other = cell(row, extra);
        if (format != Format.ZELDA_CONLL) {
            sentence.add(cell(row, token), found, PLACEHOLDERS.contains(other) ? null : Tags.label(other), null);
        } else { // its JSON Lines keep a space that ends a token, and have titles without underscores
            String title = other.length() > 2 ? Tags.label(other.substring(2).replace('_', ' ')) : null;
            sentence.add(token < row.length ? row[token].stripLeading() : "", found, null, title);
        }
    }
}
