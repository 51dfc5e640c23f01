package dev.referent.analysis;

import dev.referent.base.Progress;
import dev.referent.base.Texts;
import dev.referent.base.UserException;
import dev.referent.corpus.Line;
import dev.referent.corpus.LineReader;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.commons.io.input.BoundedInputStream;

/**
 * One pass over FastText's text format, plain, gzipped or zipped: a word and its numbers on each line, under an
 * optional header of the two counts. Every line's length is checked, but only the wanted words' numbers are parsed.
 */
final class VecFile {
    private static final String TASK = "Reading word vectors";
    private static final byte[] ZIP = {'P', 'K', 3, 4};
    private static final Pattern HEADER = Pattern.compile("(\\d{1,12})[ \\t]+([1-9]\\d{0,5})[ \\t]*");
    private static final int LINES_PER_UPDATE = 4096;

    private final Path file;
    private final Set<String> wanted;
    private final Map<String, float[]> vectors = new HashMap<>();
    private long promised = -1;
    private long words;
    private int width;

    VecFile(Path file, Set<String> wanted) {
        this.file = file;
        this.wanted = wanted;
    }

    Map<String, float[]> read(Progress progress) {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new UserException(file + " is not a file. Pass --fasttext a .vec file, plain, gzipped or zipped.");
        }
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
            in.mark(ZIP.length);
            boolean zipped = Arrays.equals(in.readNBytes(ZIP.length), ZIP);
            in.reset();
            if (zipped) {
                readZip(progress);
            } else {
                readLines(in, Files.size(file), progress);
            }
        } catch (EOFException | ZipException e) {
            throw new UserException(file + " is damaged or cut short. Download it again.", e);
        } catch (IOException e) {
            throw UserException.ofFile("read", file, e);
        }
        if (words == 0) {
            throw new UserException(file + " holds no word vectors. Each line should be a word and its numbers.");
        }
        if (words < promised) {
            throw new UserException(file + " ends after " + Texts.count(words, "word") + " of the " + promised
                    + " that its first line promises. Download it again or, if you cut it yourself, remove that line.");
        }
        return vectors;
    }

    /** Known once the file is read. */
    int width() {
        return width;
    }

    private void readZip(Progress progress) throws IOException {
        try (ZipFile zip = new ZipFile(file.toFile())) {
            List<? extends ZipEntry> files = zip.stream()
                    .filter(entry -> !entry.isDirectory() && !entry.getName().startsWith("__MACOSX/"))
                    .toList();
            List<? extends ZipEntry> found = files.stream()
                    .filter(entry -> files.size() == 1 || entry.getName().endsWith(".vec"))
                    .toList();
            if (found.size() != 1) {
                throw new UserException(file + " holds " + Texts.count(found.size(), ".vec file")
                        + ". Unpack it, and pass the file of vectors.");
            }
            readLines(zip.getInputStream(found.get(0)), found.get(0).getSize(), progress);
        }
    }

    private void readLines(InputStream in, long size, Progress progress) throws IOException {
        BoundedInputStream counted =
                BoundedInputStream.builder().setInputStream(in).get();
        try (LineReader lines = new LineReader(counted)) {
            for (Line line = lines.next(); line != null; line = lines.next()) {
                accept(line);
                if (line.number() % LINES_PER_UPDATE == 1) {
                    progress.update(TASK, Math.min(counted.getCount(), size - 1), size, Progress.Unit.BYTES);
                }
            }
        }
        progress.update(TASK, size, size, Progress.Unit.BYTES);
    }

    private void accept(Line line) {
        byte[] bytes = line.bytes();
        if (width == 0 && acceptHeader(new String(bytes, StandardCharsets.UTF_8))) {
            return;
        }
        int wordEnd = 0;
        while (wordEnd < bytes.length && !separates(bytes[wordEnd])) {
            wordEnd++;
        }
        int numbers = 0;
        for (int i = wordEnd + 1; i < bytes.length; i++) {
            numbers += separates(bytes[i - 1]) && !separates(bytes[i]) ? 1 : 0;
        }
        if (numbers == 0 || line.oversized()) {
            throw wrong(line, "this is not a word and its numbers");
        }
        if (width != 0 && numbers != width) {
            throw wrong(line, "found " + Texts.count(numbers, "number") + " after the word, and expected " + width);
        }
        String word = Normalizer.normalize(new String(bytes, 0, wordEnd, StandardCharsets.UTF_8), Normalizer.Form.NFC);
        width = numbers;
        // The first line is always parsed, so that a file of another kind fails at once.
        if (words++ == 0 || wanted.contains(word)) {
            float[] vector = parse(line, wordEnd);
            if (wanted.contains(word)) {
                vectors.putIfAbsent(word, vector);
            }
        }
    }

    private boolean acceptHeader(String text) {
        Matcher header = HEADER.matcher(text);
        if (!header.matches()) {
            return false;
        }
        promised = Long.parseLong(header.group(1));
        width = Integer.parseInt(header.group(2));
        return true;
    }

    private float[] parse(Line line, int from) {
        StringTokenizer numbers = new StringTokenizer(
                new String(line.bytes(), from, line.bytes().length - from, StandardCharsets.UTF_8), " \t");
        float[] vector = new float[width];
        for (int c = 0; c < width; c++) {
            String number = numbers.nextToken();
            vector[c] = numberOrNan(number);
            if (!Float.isFinite(vector[c])) {
                throw wrong(line, "\"" + Texts.printable(Texts.shorten(number, 20)) + "\" is not a finite number");
            }
        }
        return vector;
    }

    private static float numberOrNan(String text) {
        try {
            return Float.parseFloat(text);
        } catch (NumberFormatException e) {
            return Float.NaN;
        }
    }

    private static boolean separates(byte b) {
        return b == ' ' || b == '\t';
    }

    private UserException wrong(Line line, String problem) {
        return new UserException(file + " line " + line.number() + ": " + problem
                + ". --fasttext takes a .vec text file, not a .bin model.");
    }
}
