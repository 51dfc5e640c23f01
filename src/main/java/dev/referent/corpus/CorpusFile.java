package dev.referent.corpus;

import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.referent.base.Hashes;
import dev.referent.base.Json;
import dev.referent.base.UserException;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.NavigableSet;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.commons.io.IOUtils;

/**
 * What the readers found in a command's input, one {@link Entry} a line in a scratch file. Its size is known before any
 * work starts, and it can be read again though the input was a pipe.
 *
 * @param name what messages call the input
 * @param sha256 of the input's bytes, file after file
 * @param notes each file's format, and what its reader noted
 * @param lines the sentences and the refusals
 * @param valid the sentences
 * @param corpora the values of the records' {@code corpus} fields
 */
public record CorpusFile(
        Path path,
        String name,
        String sha256,
        List<String> notes,
        long lines,
        long valid,
        long mentions,
        NavigableSet<String> corpora) {

    /** Takes the entries, and counts them. */
    public static final class Writer implements Consumer<Entry>, Closeable {
        private final Path path;
        private final OutputStream out;
        private final NavigableSet<String> corpora = new TreeSet<>();
        private long lines;
        private long valid;
        private long mentions;

        public Writer(Path path) throws IOException {
            this.path = path;
            out = new BufferedOutputStream(Files.newOutputStream(path));
        }

        @Override
        public void accept(Entry entry) {
            lines++;
            entry.sentence().ifPresent(sentence -> {
                valid++;
                mentions += sentence.mentions().size();
                if (sentence.corpus() != null) {
                    corpora.add(sentence.corpus());
                }
            });
            try {
                out.write(Json.bytes(entry));
                out.write('\n');
            } catch (IOException e) {
                throw UserException.ofFile("write", path, e);
            }
        }

        /** May be read once this writer is closed. */
        public CorpusFile file(String name, String sha256, List<String> notes) {
            return new CorpusFile(path, name, sha256, notes, lines, valid, mentions, corpora);
        }

        @Override
        public void close() throws IOException {
            out.close();
        }
    }

    /** Changes with whatever changes an entry: the input's bytes, its name, or how it is read. */
    public String entriesHash() {
        try {
            return Hashes.ofFile(path);
        } catch (IOException e) {
            throw UserException.ofFile("read", path, e);
        }
    }

    public void forEachLine(Consumer<Entry> visitor) {
        try (Stream<Entry> entries = entries()) {
            entries.forEachOrdered(visitor);
        }
    }

    /**
     * Reads the entries as one corpus: where they name several, each id gets its corpus in front, so none collide. The
     * caller closes the stream.
     */
    @SuppressWarnings("StreamResourceLeak")
    public Stream<Entry> entries() {
        try {
            ObjectReader reader = Json.MAPPER.readerFor(Entry.class);
            MappingIterator<Entry> entries = reader.readValues(path.toFile());
            return StreamSupport.stream(Spliterators.spliteratorUnknownSize(entries, Spliterator.ORDERED), false)
                    .map(entry -> corpora.size() < 2 ? entry : qualified(entry))
                    .onClose(() -> IOUtils.closeQuietly(entries));
        } catch (IOException e) {
            throw UserException.ofFile("read", path, e);
        }
    }

    private static Entry qualified(Entry entry) {
        return entry.sentence()
                .filter(sentence -> sentence.corpus() != null)
                .map(sentence ->
                        sentence.withId(sentence.corpus() + "/" + sentence.id()).withCorpus(null))
                .map(sentence -> Entry.of(entry.place(), sentence))
                .orElse(entry);
    }
}
