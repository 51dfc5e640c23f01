package dev.referent.cli;

import dev.referent.app.FoundModel;
import dev.referent.app.KafkaSettings;
import dev.referent.app.Lifetime;
import dev.referent.app.Pipeline;
import dev.referent.base.Progress;
import dev.referent.base.UserException;
import dev.referent.consistency.Patcher;
import dev.referent.consistency.Patching;
import dev.referent.corpus.CorpusFile;
import dev.referent.export.RunOutcome;
import dev.referent.metrics.Consistency;
import dev.referent.model.Encoder;
import dev.referent.model.Run;
import dev.referent.scoring.CorpusScorer;
import dev.referent.scoring.Report;
import dev.referent.store.DataFolder;
import dev.referent.stream.SentenceSender;
import dev.referent.stream.aggregator.LiveCorpus;
import dev.referent.stream.aggregator.RefreshBudget;
import dev.referent.stream.aggregator.Shards;
import dev.referent.stream.monitor.Monitor;
import dev.referent.stream.monitor.PipelineStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Sends a file through the pipeline on an embedded broker, under one model after another, until each has settled. */
record EncodingJob(Lifetime lifetime, DataFolder work, CorpusFile input, String corpus, Progress progress) {
    private static final long POLL_MILLIS = 250;

    /** Each look costs the broker five requests, so looks are rare while the end is far. */
    private static final long SLOW_POLL_MILLIS = 3000;

    private static final long NEAR_THE_END = 256;
    private static final double GB = 1e9;

    /** What {@code kafka/topics.json} lets a partition of the embeddings hold, with its open segment. */
    private static final double KAFKA_BYTES = 2.5 * GB;

    List<RunOutcome> run(
            List<String> modelNames, RunOptions options, StudyOptions.Questions questions, boolean savesVectors) {
        CompletableFuture<List<FoundModel>> finding =
                FoundModel.inBackground(() -> find(modelNames, options, savesVectors));
        CompletableFuture<Encoder> first =
                FoundModel.inBackground(() -> finding.join().get(0).load(progress));

        Pipeline pipeline = new Pipeline(lifetime, KafkaSettings.EMBEDDED, work, 0, progress);
        List<FoundModel> models = lifetime.await(finding);
        SentenceSender.Delivery delivery = pipeline.sender()
                .begin(new SentenceSender.Source(input.name(), corpus, false), SentenceSender.Check.NONE);
        input.forEachLine(delivery::send);
        delivery.finish();
        Shards aggregates =
                pipeline.startAggregator(work, options.scores(), RefreshBudget.whenQuiet(), questions.words());
        Monitor monitor = pipeline.startMonitor();

        List<RunOutcome> outcomes = new ArrayList<>();
        for (FoundModel model : models) {
            Encoder encoder = outcomes.isEmpty() ? lifetime.await(first) : model.load(progress);
            Run run = encoder.run();
            monitor.watch(run);
            boolean asks = questions.words().isOn() || questions.patchMentions() > 0;
            if (asks) { // said now, while stopping the run still saves time
                encoder.decoder().problem().ifPresent(reason -> progress.note("No words will be predicted: " + reason));
            }
            Runnable stopEncoder =
                    pipeline.startEncoder(encoder, questions.words().isOn());
            awaitEncoded(monitor, run);
            if (!asks) {
                stopEncoder.run(); // the scoring can use its memory
            }
            Report report = awaitSettled(monitor, run);
            LiveCorpus live = aggregates.find(corpus, run).orElseThrow();
            CorpusScorer aggregate = live.scorer();
            Patching patching = questions.patchMentions() == 0
                    ? null
                    : Patcher.run(aggregate.scored(), encoder.decoder(), questions.patchMentions(), progress);
            stopEncoder.run();
            outcomes.add(
                    new RunOutcome(report.withConsistency(live.consistency().full()), aggregate.scored(), patching));
        }
        return outcomes;
    }

    private List<FoundModel> find(List<String> names, RunOptions options, boolean savesVectors) {
        List<FoundModel> models = new ArrayList<>();
        for (String name : names) {
            FoundModel model = FoundModel.find(name, options.encoder(), progress);
            if (models.stream().anyMatch(other -> other.run().equals(model.run()))) {
                throw new UserException("--model names " + model.run().model() + " twice.");
            }
            models.add(model);
        }
        requireDisk(models, savesVectors);
        return models;
    }

    private void requireDisk(List<FoundModel> models, boolean savesVectors) {
        double needed = 0;
        for (FoundModel model : models) {
            double vectors = (double) input.mentions()
                    * model.run().layers().size()
                    * model.run().width()
                    * Float.BYTES;
            needed += vectors * (savesVectors ? 2 : 1) + Math.min(vectors, KAFKA_BYTES);
        }
        long free = work.root().toFile().getUsableSpace();
        String need = String.format(Locale.ROOT, "The vectors need about %.1f GB", needed / GB);
        if (needed > free) {
            throw new UserException(String.format(
                    Locale.ROOT,
                    "%s, and %s has %.1f GB free. Pass fewer --layers, or an --out folder on a larger disk.",
                    need,
                    work.root().getParent(),
                    free / GB));
        }
        if (needed > GB) {
            progress.note(need + " of disk while this runs.");
        }
    }

    private void awaitEncoded(Monitor monitor, Run run) {
        long lag = input.lines();
        while (lag > 0) {
            lifetime.pause(lag > NEAR_THE_END ? SLOW_POLL_MILLIS : POLL_MILLIS);
            lag = look(monitor).run(run.id()).map(PipelineStatus.RunStatus::lag).orElse(lag);
            progress.update("Encoding sentences", input.lines() - lag, input.lines(), Progress.Unit.ITEMS);
        }
    }

    private Report awaitSettled(Monitor monitor, Run run) {
        int layers = run.layers().size();
        while (true) {
            lifetime.pause(POLL_MILLIS);
            Optional<Report> found = look(monitor).reports().stream()
                    .filter(report -> report.run().equals(run))
                    .findFirst();
            if (found.isPresent()) {
                Report report = found.get();
                long current = report.layers().stream()
                        .filter(layer -> layer.mentions() == report.mentions())
                        .count();
                Consistency words = report.consistency();
                if (words.pending() > 0) {
                    progress.update(
                            "Predicting words",
                            words.answered(),
                            (long) words.answered() + words.pending(),
                            Progress.Unit.ITEMS);
                } else if (report.entities() > 1) {
                    long done = report.settled() ? layers : Math.min(current, layers - 1);
                    progress.update("Scoring layers", done, layers, Progress.Unit.ITEMS);
                }
                if (report.settled()) {
                    return report;
                }
            }
        }
    }

    private PipelineStatus look(Monitor monitor) {
        return lifetime.await(monitor.view().toCompletionStage());
    }
}
