package dev.referent.corpus;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.util.HexFormat;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * A file of records that has been read through once, so that its size is known before any work starts.
 *
 * @param name what refusals call it
 * @param lines those that are not blank
 * @param valid the lines that parse
 * @param mentions those of the valid lines
 * @param corpora the values of the records' {@code corpus} fields
 */
public record CorpusFile(
        Path path, String name, String sha256, long lines, long valid, long mentions, NavigableSet<String> corpora) {

    public static CorpusFile scan(Path path, String name) throws IOException {
        long lines = 0;
        long valid = 0;
        long mentions = 0;
        NavigableSet<String> corpora = new TreeSet<>();
        try (DigestInputStream in = new DigestInputStream(Files.newInputStream(path), Hashes.sha256())) {
            LineReader reader = new LineReader(in);
            for (Line line = reader.next(); line != null; line = reader.next()) {
                lines++;
                Sentence sentence = line.sentence().orElse(null);
                if (sentence != null) {
                    valid++;
                    mentions += sentence.mentions().size();
                    if (sentence.corpus() != null) {
                        corpora.add(sentence.corpus());
                    }
                }
            }
            in.transferTo(OutputStream.nullOutputStream());
            String sha256 = HexFormat.of().formatHex(in.getMessageDigest().digest());
            return new CorpusFile(path, name, sha256, lines, valid, mentions, corpora);
        }
    }

    /** Reads the lines again, as they are. */
    public void forEachLine(Consumer<Line> visitor) {
        try (LineReader reader = LineReader.open(path)) {
            for (Line line = reader.next(); line != null; line = reader.next()) {
                visitor.accept(line);
            }
        } catch (IOException e) {
            throw UserException.ofFile("read", path, e);
        }
    }

    /** The same as one corpus: where the file holds several, each id gets its corpus in front, so that none collide. */
    public void forEachLineAsOneCorpus(Consumer<Line> visitor) {
        forEachLine(line -> visitor.accept(corpora.size() < 2 ? line : qualified(line)));
    }

    private static Line qualified(Line line) {
        return line.sentence()
                .filter(sentence -> sentence.corpus() != null)
                .map(sentence -> Json.bytes(
                        sentence.withId(sentence.corpus() + "/" + sentence.id()).withCorpus(null)))
                .map(bytes -> new Line(line.number(), bytes, bytes.length))
                .orElse(line);
    }
}
