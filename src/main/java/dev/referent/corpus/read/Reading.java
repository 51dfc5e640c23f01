package dev.referent.corpus.read;

import dev.referent.corpus.BadRecordException;
import dev.referent.corpus.Entry;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The state of one file's reading, which every format shares. */
record Reading(
        String file,
        ReadOptions options,
        Notes notes,
        TextDecoder decoder,
        SentenceEmitter output,
        Set<Format> formats) {

    /** The work on one record. */
    @FunctionalInterface
    interface Work {
        void run() throws BadRecordException;
    }

    Reading(String file, ReadOptions options, Consumer<Entry> sink) {
        this(file, options, new Notes(), sink);
    }

    private Reading(String file, ReadOptions options, Notes notes, Consumer<Entry> sink) {
        this(
                file,
                options,
                notes,
                new TextDecoder(notes),
                new SentenceEmitter(options, notes, sink),
                new LinkedHashSet<>());
    }

    /** Refuses the record if the work does. */
    void attempt(RawRecord raw, Work work) {
        notes.moveTo(raw.place());
        try {
            work.run();
        } catch (BadRecordException e) {
            output.refuse(raw, e.reason());
        }
    }

    CorpusReader.Result finish() {
        output.finish();
        String format = formats.stream().map(Format::toString).collect(Collectors.joining(", "));
        return new CorpusReader.Result(format.isEmpty() ? "unknown" : format, notes.list());
    }
}
