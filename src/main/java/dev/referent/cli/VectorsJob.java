package dev.referent.cli;

import dev.referent.app.Lifetime;
import dev.referent.base.Progress;
import dev.referent.base.Texts;
import dev.referent.base.UserException;
import dev.referent.consistency.ConsistencyTally;
import dev.referent.consistency.Patching;
import dev.referent.consistency.PredictedWords;
import dev.referent.corpus.BadRecordException;
import dev.referent.corpus.CorpusFile;
import dev.referent.corpus.Entry;
import dev.referent.corpus.Sentence;
import dev.referent.corpus.read.InputFiles;
import dev.referent.export.RunOutcome;
import dev.referent.metrics.Vectors;
import dev.referent.model.EncoderSettings;
import dev.referent.model.Run;
import dev.referent.scoring.CorpusScorer;
import dev.referent.scoring.Report;
import dev.referent.store.DataFolder;
import dev.referent.store.Npy;
import dev.referent.store.Version;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** Scores a file whose vectors exist already. With nothing to encode it needs no broker, only the aggregate. */
record VectorsJob(Lifetime lifetime, DataFolder work, CorpusFile input, String corpus, Progress progress) {

    RunOutcome run(Path file, RunOptions options, boolean patches) {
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
        Run run = Run.of(InputFiles.name(file), "", flags.pooling(), flags.precision(), layers, npy.width());
        CorpusScorer aggregate = lifetime.own(new CorpusScorer(work.aggregator(), corpus, run, options.scores()));

        AtomicLong row = new AtomicLong();
        AtomicLong order = new AtomicLong();
        input.forEachLine(entry -> {
            feed(aggregate, entry, order.incrementAndGet(), npy, indices, row);
            progress.update("Reading vectors", row.get(), npy.rows(), Progress.Unit.ITEMS);
        });
        for (int done = 1; aggregate.refreshOneLayer(); done++) {
            progress.update("Scoring layers", done, layers.size(), Progress.Unit.ITEMS);
        }
        Report report = aggregate.report(new ConsistencyTally(run, PredictedWords.notAskedFor(), 1).full());
        return new RunOutcome(
                report,
                aggregate.scored(),
                patches ? Patching.none(report.run().whyNoWords().orElseThrow()) : null);
    }

    private void feed(CorpusScorer aggregate, Entry entry, long order, Npy npy, List<Integer> indices, AtomicLong row) {
        Version version = new Version(0, 0, order);
        try {
            Sentence sentence = entry.require();
            int mentions = sentence.mentions().size();
            float[] vectors = npy.read(indices, row.getAndAdd(mentions), mentions);
            Vectors.requireFinite(vectors);
            aggregate.accept(version, order, sentence, vectors);
        } catch (BadRecordException e) {
            aggregate.refuse(version, entry.refusal(e.reason()));
        }
    }

    private void requireRows(Npy npy, Path file) {
        if (npy.rows() != input.mentions()) {
            long refused = input.lines() - input.valid();
            throw new UserException(file + " has " + Texts.count(npy.rows(), "row") + ", but " + input.name() + " has "
                    + Texts.count(input.mentions(), "mention")
                    + (refused == 0 ? "" : " outside its " + Texts.count(refused, "refused record"))
                    + ". Pass the records that the vectors were made from, such as the records.jsonl beside them.");
        }
    }
}
