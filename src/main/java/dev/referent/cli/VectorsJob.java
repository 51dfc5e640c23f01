package dev.referent.cli;

import dev.referent.corpus.BadRecordException;
import dev.referent.corpus.CorpusFile;
import dev.referent.corpus.Line;
import dev.referent.corpus.Progress;
import dev.referent.corpus.Refusal;
import dev.referent.corpus.Sentence;
import dev.referent.corpus.SentenceParser;
import dev.referent.corpus.Texts;
import dev.referent.corpus.UserException;
import dev.referent.metrics.Vectors;
import dev.referent.model.EncoderSettings;
import dev.referent.model.Run;
import dev.referent.report.Outcome;
import dev.referent.store.DataFolder;
import dev.referent.store.Npy;
import dev.referent.store.Version;
import dev.referent.stream.aggregator.Aggregate;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** Scores a file whose vectors exist already. With nothing to encode it needs no broker, only the aggregate. */
record VectorsJob(Lifetime lifetime, DataFolder work, CorpusFile input, String corpus, Progress progress) {

    Outcome run(Path file, RunOptions options) {
        Npy npy = lifetime.own(Npy.open(file));
        requireRows(npy, file);
        EncoderSettings flags = options.encoder();
        List<Integer> all = IntStream.range(0, npy.layers()).boxed().toList();
        List<Integer> layers = flags.layers().isEmpty() ? all : flags.layers();
        // As many layers as the file has are its names, as after --save-vectors with the same flag. Fewer are a choice.
        List<Integer> indices = layers.size() == all.size() ? all : layers;
        if (!all.containsAll(indices)) {
            throw new UserException(
                    file + " has the layers 0 to " + (npy.layers() - 1) + ". Pass --layers among them.");
        }
        Run run = Run.of(Inputs.name(file), "", flags.pooling(), flags.precision(), layers, npy.width());
        Aggregate aggregate = lifetime.own(new Aggregate(work.aggregator(), corpus, run, options.scores()));

        AtomicLong row = new AtomicLong();
        input.forEachLineAsOneCorpus(line -> {
            feed(aggregate, line, npy, indices, row);
            progress.update("Reading vectors", row.get(), npy.rows(), Progress.Unit.ITEMS);
        });
        for (int done = 1; aggregate.refreshOneLayer(); done++) {
            progress.update("Scoring layers", done, layers.size(), Progress.Unit.ITEMS);
        }
        return new Outcome(aggregate.report(), aggregate.scored());
    }

    private void feed(Aggregate aggregate, Line line, Npy npy, List<Integer> indices, AtomicLong row) {
        Version version = new Version(0, 0, line.number());
        try {
            Sentence sentence = line.parse();
            int mentions = sentence.mentions().size();
            float[] vectors = npy.read(indices, row.getAndAdd(mentions), mentions);
            Vectors.requireFinite(vectors);
            aggregate.accept(version, line.number(), sentence, vectors);
        } catch (BadRecordException e) {
            String id = SentenceParser.identify(line.bytes()).id();
            aggregate.refuse(version, Refusal.inFile(input.name(), line.number(), id, e.reason()));
        }
    }

    private void requireRows(Npy npy, Path file) {
        if (npy.rows() != input.mentions()) {
            long refused = input.lines() - input.valid();
            throw new UserException(file + " has " + Texts.count(npy.rows(), "row") + ", but " + input.name() + " has "
                    + Texts.count(input.mentions(), "mention")
                    + (refused == 0 ? "" : " outside its " + Texts.count(refused, "refused line"))
                    + ". Pass the records that the vectors were made from, such as the records.jsonl beside them.");
        }
    }
}
