package dev.referent.scoring;

import dev.referent.base.Texts;
import dev.referent.corpus.Refusal;
import dev.referent.corpus.Sentence;
import dev.referent.metrics.Consistency;
import dev.referent.metrics.ScoreSettings;
import dev.referent.metrics.ScoredMentions;
import dev.referent.model.Run;
import dev.referent.scoring.layer.LayerScores;
import dev.referent.scoring.layer.LearnedMentions;
import dev.referent.scoring.layer.LiveScores;
import dev.referent.scoring.layer.Refresh;
import dev.referent.scoring.layer.ScoredLayer;
import dev.referent.scoring.watch.Assigner;
import dev.referent.scoring.watch.Assignment;
import dev.referent.scoring.watch.Decisions;
import dev.referent.scoring.watch.Freeze;
import dev.referent.scoring.watch.Notices;
import dev.referent.scoring.watch.Watcher;
import dev.referent.store.CorpusStore;
import dev.referent.store.StoredSentence;
import dev.referent.store.Version;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One corpus under one run. An arriving sentence updates the store, the running sums and the live score at once; the
 * exact scores follow a layer at a time, through {@link #refreshOneLayer}. Thread-safe.
 */
public final class CorpusScorer implements Closeable {
    private static final int LISTED_REFUSALS = 50;

    private final String corpus;
    private final Run run;
    private final ScoreSettings settings;
    private final CorpusStore store;
    private final LearnedMentions learned;
    private final Map<Integer, LayerScores> scores = new TreeMap<>();
    private final LiveHistory history;
    private final Assigner assigner;
    private final Watcher watcher;
    private final ObjIntConsumer<Sentence> onLearned;
    private final @Nullable Decisions decisions; // null where no one watches
    private Freeze freeze;
    private @Nullable List<Refusal> listedRefusals;
    private boolean arrivedSinceReport;
    private long changes; // to anything in the report
    private double encodeSeconds;

    /** Starts empty, whatever the folder holds. No one watches it: arrivals get no assignments and raise no alerts. */
    public CorpusScorer(Path folder, String corpus, Run run, ScoreSettings settings) {
        this(folder, corpus, run, settings, null);
    }

    /** Starts empty. With decisions it is watched, and its {@link #notices} must be taken now and then. */
    public CorpusScorer(Path folder, String corpus, Run run, ScoreSettings settings, @Nullable Decisions decisions) {
        this(
                folder,
                SavedScorer.of(corpus, run, settings, CorpusStore.Extent.EMPTY),
                settings.requireAssignLayerAmong(run.layers()),
                decisions,
                (sentence, sign) -> {});
    }

    public CorpusScorer(
            Path folder,
            SavedScorer saved,
            ScoreSettings settings,
            @Nullable Decisions decisions,
            ObjIntConsumer<Sentence> onLearned) {
        this.corpus = saved.corpus();
        this.run = saved.run();
        this.settings = settings;
        this.decisions = decisions;
        store = new CorpusStore(folder, run.layers(), run.width(), saved.extent());
        learned = new LearnedMentions(run.layers(), store, settings);
        this.onLearned = onLearned;
        history = new LiveHistory(saved.history());
        encodeSeconds = saved.encodeSeconds();
        boolean scoresHold = saved.settings().scoresLike(settings);
        if (scoresHold) {
            saved.layers().forEach(layer -> scores.put(layer.layer(), layer));
        }
        assigner = new Assigner(learned.layers(), settings.assignLayer(), saved.assigner(), scoresHold);
        watcher = new Watcher(run.key(corpus), store, learned.roster(), assigner, saved.watcher());
        freeze = new Freeze(decisions == null ? null : decisions.frozenAt());
        store.sentences().forEach(stored -> {
            admit(stored);
            watcher.recall(stored, freeze);
        });
        if (learned.isScorable()) { // what arrives before the first refresh is assigned too
            assigner.layer().ifPresent(layer -> layer.fit(settings.dimensions()));
        }
    }

    /**
     * Takes in a sentence. An outdated or repeated one changes nothing, and a corrected one replaces the old.
     *
     * @param vectors [layers][mentions][width], all finite
     */
    public synchronized void accept(Version version, long line, Sentence sentence, float[] vectors) {
        followFreeze();
        store.put(version, line, sentence, vectors).ifPresent(change -> {
            if (change.removed() != null) {
                withdraw(change.removed());
            }
            if (decisions != null) {
                watcher.arrive(change.added(), freeze);
            }
            learned.observe(change.added());
            admit(change.added());
            arrivedSinceReport = true;
            changes++;
        });
    }

    /** Deletes the record, unless a later version of it is here. */
    public synchronized void delete(Version version, String id) {
        store.delete(version, id).ifPresent(this::withdraw);
    }

    public synchronized void refuse(Version version, Refusal refusal) {
        store.refuse(version, refusal);
        listedRefusals = null;
        changes++;
    }

    /** Scores the stalest layer again, without holding up arrivals. Returns false if there was none to score. */
    public boolean refreshOneLayer() {
        Optional<Refresh> next = nextRefresh();
        try {
            next.ifPresent(refresh -> install(refresh, refresh.compute(settings)));
        } catch (RuntimeException e) {
            if (!store.isClosed()) { // a compaction, a deletion or a rebalance does not wait for a refresh
                throw e;
            }
        }
        return next.isPresent();
    }

    /** Here {@code settled} says only that the scores cover what this aggregate was given. */
    public synchronized Report report(Consistency words) {
        followFreeze();
        List<LiveScores> live = learned.layers().stream()
                .flatMap(layer -> layer.live().stream())
                .toList();
        if (arrivedSinceReport && !live.isEmpty()) {
            history.record(System.currentTimeMillis(), run.layers(), live);
        }
        arrivedSinceReport = false;
        if (listedRefusals == null) {
            listedRefusals = store.refusals(LISTED_REFUSALS);
        }
        ScoredMentions roster = learned.roster();

        return new Report(
                Report.FORMAT_VERSION,
                corpus,
                run.model(),
                learned.isSettled() && words.pending() == 0,
                store.sentenceCount(),
                store.refusalCount(),
                roster.scoredMentions(),
                roster.scoredEntities(),
                roster.waitingMentions(),
                roster.waitingEntities(),
                learned.unlabelled(),
                note(),
                run,
                settings,
                learned.isScorable() ? List.copyOf(scores.values()) : List.of(),
                live,
                history.points(),
                listedRefusals,
                watcher.report(freeze),
                words,
                new Report.Timing(encodeSeconds));
    }

    /** The latest exact scores, with everything behind them. Its store may be read once nothing more arrives. */
    public synchronized ScoredCorpus scored() {
        List<ScoredLayer> scored = learned.isScorable()
                ? learned.layers().stream()
                        .flatMap(layer -> layer.scored().stream())
                        .toList()
                : List.of();
        return new ScoredCorpus(corpus, run, settings, store, scored);
    }

    /**
     * The entity that a mention is taken for, which learns nothing from it. Empty without scores.
     *
     * @param vectors [layers][width]
     */
    public synchronized Optional<Assignment> assign(float[] vectors) {
        return assigner.assign(
                layer -> {
                    int from = run.layers().indexOf(layer.layer()) * run.width();
                    return Arrays.copyOfRange(vectors, from, from + run.width());
                },
                false);
    }

    /** Takes the assignments and alerts since the last call. */
    public synchronized Notices notices() {
        return new Notices(corpus, run, watcher.drainArrivals(), watcher.drainAlerts());
    }

    /** Forgets the assignments since the last {@link #notices}, which were sent before a restart or a rebalance. */
    public synchronized void dropArrivals() {
        watcher.drainArrivals();
    }

    /** Only where it is watched, as is {@link #name}. */
    public Decisions decisions() {
        return Objects.requireNonNull(decisions);
    }

    /** What the records call an entity. */
    public synchronized @Nullable String name(String entity) {
        return watcher.name(entity);
    }

    public synchronized boolean covers(String id, Version version) {
        return store.covers(id, version);
    }

    public synchronized void addEncodeSeconds(double seconds) {
        encodeSeconds += seconds;
    }

    /** Grows whenever the report changes. */
    public synchronized long changes() {
        followFreeze();
        return changes;
    }

    public synchronized SavedScorer save() {
        return new SavedScorer(
                corpus,
                run,
                settings,
                store.sync(),
                encodeSeconds,
                List.copyOf(scores.values()),
                history.points(),
                assigner.save(),
                watcher.save());
    }

    /** Whether only tombstones have come, which make no corpus to show. */
    public synchronized boolean isBlank() {
        return store.sentenceCount() == 0 && store.refusalCount() == 0 && encodeSeconds == 0;
    }

    public String corpus() {
        return corpus;
    }

    public CorpusStore store() {
        return store;
    }

    private void followFreeze() {
        Long time = decisions == null ? null : decisions.frozenAt();
        Freeze before = freeze;
        if (Objects.equals(time, before.time())) {
            return;
        }
        freeze = new Freeze(time);
        store.sentences().forEach(stored -> {
            if (before.excludes(stored)) {
                admit(stored);
            } else if (freeze.count(stored, 1)) {
                forget(stored);
            }
        });
        changes++;
    }

    /** Learns the sentence, unless the freeze excludes it. */
    private void admit(StoredSentence stored) {
        if (!freeze.count(stored, 1)) {
            learned.add(stored);
            onLearned.accept(stored.sentence(), 1);
        }
    }

    private void withdraw(StoredSentence removed) {
        if (!freeze.count(removed, -1)) {
            forget(removed);
        }
        watcher.withdraw(removed);
        changes++;
    }

    private void forget(StoredSentence stored) {
        learned.remove(stored);
        onLearned.accept(stored.sentence(), -1);
    }

    private synchronized Optional<Refresh> nextRefresh() {
        return learned.startRefresh(
                layer -> assigner.isOutgrown(layer, learned.roster().scoredMentions()));
    }

    private synchronized void install(Refresh refresh, ScoredLayer result) {
        learned.finishRefresh(refresh, result);
        scores.put(result.layer(), LayerScores.of(result));
        if (assigner.follow(refresh.state(), scores)) {
            watcher.catchUp(freeze);
        }
        changes++;
    }

    private @Nullable String note() {
        if (learned.isScorable()) {
            return scores.isEmpty() ? "The first scores are being worked out." : null;
        }
        if (store.sentenceCount() == 0) {
            return "The corpus has no accepted record.";
        }
        ScoredMentions roster = learned.roster();
        if (roster.scoredEntities() + roster.waitingEntities() == 0) {
            return "No mention has an \"entity\", and scores need mentions labelled with theirs.";
        }
        return "Scores need two entities with at least " + Texts.count(settings.minMentions(), "mention")
                + " each (--min-mentions). " + Texts.count(roster.scoredEntities(), "entity has", "entities have")
                + " that many, and " + Texts.count(roster.waitingEntities(), "has", "have") + " fewer.";
    }

    @Override
    public synchronized void close() throws IOException {
        store.close();
    }
}
