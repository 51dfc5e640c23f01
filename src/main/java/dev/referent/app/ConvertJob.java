package dev.referent.app;

import dev.referent.base.Progress;
import dev.referent.corpus.Sentence;
import dev.referent.corpus.read.InputFiles;
import dev.referent.corpus.read.ReadOptions;
import java.util.function.Consumer;

/** Reads files of any format as sentences. */
public record ConvertJob(InputFiles inputs, ReadOptions options) {

    /** Notes each refusal, and how each file was read. */
    public RecordCounts run(Consumer<Sentence> sink, Progress progress) {
        EntryCounter entries = new EntryCounter((place, sentence) -> sink.accept(sentence), progress::note);
        inputs.read(options, null, entries, progress::note);
        return entries.counts().requireAny(inputs);
    }
}
