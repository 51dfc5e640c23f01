package dev.referent.entityuse.finetune;

import dev.referent.base.AtomicFiles;
import dev.referent.base.Hashes;
import dev.referent.base.Json;
import dev.referent.base.Progress;
import dev.referent.base.UserException;
import dev.referent.model.SafetensorsFile;
import dev.referent.model.train.Score;
import dev.referent.model.train.Trainer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Trains one seed, from its start or from its last saved state.
 *
 * <p>The state is one file, replaced whole. The best weights are named after their step, written before the state that
 * refers to them, and deleted only after a later one. So the two agree wherever the process dies.
 */
final class SeedRun {
    private static final String STATE = "state.safetensors";
    private static final String NOTE = "referent";

    /** What the state holds beside the tensors. {@code loss} is summed since the curve's last point. */
    private record Position(int step, double loss, double seconds, LearningCurve curve) {}

    private final int seed;
    private final FinetuneSettings settings;
    private final Schedule schedule;
    private final TokenizedSplits data;
    private final Trainer trainer;
    private final Path work;
    private final Progress progress;

    private int step;
    private double loss;
    private LearningCurve curve;
    private double started = now();
    private double saved = started;

    SeedRun(int seed, FinetuneSettings settings, TokenizedSplits data, Trainer trainer, Path work, Progress progress) {
        this.seed = seed;
        this.settings = settings;
        this.data = data;
        this.trainer = trainer;
        this.work = work;
        this.progress = progress;
        schedule = Schedule.of(settings, data.trainSize());
        curve = new LearningCurve(settings.task(), List.of());
    }

    /** Leaves the weights of the result's best step in {@link #weights}. */
    SeedResult run(String folder) throws IOException {
        start();
        String task = "Training seed " + seed + " of " + settings.seeds();
        while (step < schedule.steps() && !curve.isExhausted(settings.patience())) {
            progress.update(task, step, schedule.steps(), Progress.Unit.ITEMS);
            double rate = settings.learningRate() * schedule.share(step++);
            loss += finite(
                    trainer.step(data.batch(seed, step), step, rate, Hashes.seed("dropout/" + seed + "/" + step)));
            if (schedule.evaluatesAfter(step)) {
                evaluate(rate);
            }
            if (schedule.evaluatesAfter(step) || now() - saved >= settings.saveEvery()) {
                save();
            }
        }
        progress.update(task, step, step, Progress.Unit.ITEMS);
        int best = curve.bestStep();
        trainer.loadWeights(weights(best));
        Score test = trainer.evaluate(
                data.test(),
                done -> progress.update(
                        "Testing seed " + seed, done, data.test().size(), Progress.Unit.ITEMS));
        return new SeedResult(seed, folder, step, best, step < schedule.steps(), now() - started, test, curve.points());
    }

    Path weights(int ofStep) {
        return work.resolve("best-" + ofStep + ".safetensors");
    }

    private void start() {
        Path file = work.resolve(STATE);
        if (!Files.exists(file)) {
            trainer.initialise(settings.scratch(), seed);
            return;
        }
        Position position;
        try {
            SafetensorsFile state = new SafetensorsFile(file);
            position = Json.read(state.note(NOTE).getBytes(StandardCharsets.UTF_8), Position.class);
            trainer.loadState(state);
        } catch (UserException e) {
            throw new UserException(file + " cannot be read. Delete it to train seed " + seed + " from its start.", e);
        }
        step = position.step();
        loss = position.loss();
        curve = position.curve();
        started -= position.seconds();
        progress.note("Seed " + seed + " resumes after step " + step + " of " + schedule.steps() + ".");
    }

    private void evaluate(double rate) throws IOException {
        Score score = trainer.evaluate(data.validation(), done -> {});
        int batches = (step - 1) % schedule.evaluateEvery() + 1;
        curve = curve.with(new LearningCurve.Point(step, rate, loss / batches, score));
        boolean best = curve.bestStep() == step;
        progress.note(String.format(
                Locale.ROOT,
                "Seed %d, step %d: training loss %.3f, validation loss %.3f, accuracy %.1f%%%s",
                seed,
                step,
                loss / batches,
                finite(score.loss()),
                100 * score.accuracy(),
                best ? " (the best so far)" : ""));
        loss = 0;
        if (best) {
            AtomicFiles.replaceDurably(weights(step), trainer::saveWeights);
        }
    }

    private void save() throws IOException {
        Map<String, String> notes = Map.of(NOTE, Json.text(new Position(step, loss, now() - started, curve)));
        AtomicFiles.replaceDurably(work.resolve(STATE), draft -> trainer.saveState(draft, notes));
        List<Path> needed = List.of(work.resolve(STATE), weights(curve.bestStep()));
        try (Stream<Path> files = Files.list(work)) {
            for (Path stale : files.filter(file -> !needed.contains(file)).toList()) {
                Files.delete(stale);
            }
        }
        saved = now();
    }

    private double finite(double value) {
        if (!Double.isFinite(value)) {
            throw new UserException("Seed " + seed + " diverged: its loss is " + value + " at step " + step
                    + ". Pass a lower --learning-rate or a longer --warmup, and another --out.");
        }
        return value;
    }

    private static double now() {
        return System.nanoTime() / 1e9;
    }
}
