package dev.referent.app;

import dev.referent.base.Progress;
import dev.referent.base.Texts;
import dev.referent.corpus.Sentence;
import dev.referent.corpus.read.InputFiles;
import dev.referent.corpus.read.ReadOptions;
import dev.referent.model.Compute;
import dev.referent.model.Tagger;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;

/**
 * Finds the mentions of texts, and their types, with a model.
 *
 * @param model a token-classification model, on the hub or in a folder
 * @param keepMentions whether a sentence that has mentions is left as it is
 */
public record TagJob(InputFiles inputs, ReadOptions options, String model, boolean keepMentions, Compute compute) {
    private static final int SENTENCES_PER_CALL = 128;
    private static final long NANOS_BETWEEN_NOTES = 10_000_000_000L;

    /** The sink gets the sentences in the order of the files. */
    public RecordCounts run(Consumer<Sentence> sink, Progress progress) {
        try (Tagger tagger = new Tagger(ModelLookup.files(model, progress), compute, progress)) {
            Batches batches = new Batches(tagger, sink, progress);
            EntryCounter entries = new EntryCounter((place, sentence) -> batches.add(sentence), progress::note);
            inputs.readTexts(options, null, entries, progress::note);
            batches.flush();
            return entries.counts().requireAny(inputs);
        }
    }

    private boolean needsTags(Sentence sentence) {
        return !keepMentions || sentence.mentions().isEmpty();
    }

    private final class Batches {
        private final Tagger tagger;
        private final Consumer<Sentence> sink;
        private final Progress progress;
        private final List<Sentence> waiting = new ArrayList<>();
        private long done;
        private long noted = System.nanoTime();

        Batches(Tagger tagger, Consumer<Sentence> sink, Progress progress) {
            this.tagger = tagger;
            this.sink = sink;
            this.progress = progress;
        }

        void add(Sentence sentence) {
            waiting.add(sentence);
            if (waiting.size() == SENTENCES_PER_CALL) {
                flush();
                if (System.nanoTime() - noted > NANOS_BETWEEN_NOTES) { // a stream has no length for a bar
                    progress.note("Tagged " + Texts.count(done, "sentence") + " so far.");
                    noted = System.nanoTime();
                }
            }
        }

        void flush() {
            Iterator<Sentence> tagged = tagger.tag(
                            waiting.stream().filter(TagJob.this::needsTags).toList())
                    .iterator();
            waiting.forEach(given -> sink.accept(needsTags(given) ? tagged.next() : given));
            done += waiting.size();
            waiting.clear();
        }
    }
}
