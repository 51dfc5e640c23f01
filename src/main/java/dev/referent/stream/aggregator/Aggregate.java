package dev.referent.stream.aggregator;

import dev.referent.corpus.Mention;
import dev.referent.corpus.Refusal;
import dev.referent.corpus.Sentence;
import dev.referent.corpus.Texts;
import dev.referent.metrics.LabelledMention;
import dev.referent.metrics.Roster;
import dev.referent.metrics.ScoreSettings;
import dev.referent.model.Run;
import dev.referent.report.Assignment;
import dev.referent.report.LayerScores;
import dev.referent.report.Report;
import dev.referent.report.Watch;
import dev.referent.store.CorpusStore;
import dev.referent.store.StoredSentence;
import dev.referent.store.Version;
import dev.referent.study.ScoredCorpus;
import dev.referent.study.ScoredLayer;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One corpus under one run. An arriving sentence updates the store, the running sums and the live score at once; the
 * exact scores follow a layer at a time, through {@link #refreshOneLayer}. Thread-safe.
 */
public final class Aggregate implements Closeable {
    private static final int LISTED_REFUSALS = 50;

    /** What a checkpoint keeps. The running sums are left out: they are rebuilt from the store. */
    record Saved(
            String corpus,
            Run run,
            ScoreSettings settings,
            CorpusStore.Extent extent,
            double encodeSeconds,
            List<LayerScores> layers,
            List<Report.HistoryPoint> history) {
        static Saved empty(String corpus, Run run, ScoreSettings settings) {
            return new Saved(corpus, run, settings, CorpusStore.Extent.EMPTY, 0, List.of(), List.of());
        }
    }

    private final String corpus;
    private final Run run;
    private final ScoreSettings settings;
    private final CorpusStore store;
    private final Roster roster;
    private final List<LayerState> layers = new ArrayList<>();
    private final Set<LayerState> refreshing = new HashSet<>();
    private final Map<Integer, LayerScores> scores = new TreeMap<>();
    private final History history;
    private Refresh.@Nullable Snapshot snapshot;
    private long revision; // of the scored mentions
    private long recordedRevision;
    private long changes; // to anything in the report
    private int unlabelled;
    private double encodeSeconds;

    /** Starts empty, whatever the folder holds. */
    public Aggregate(Path folder, String corpus, Run run, ScoreSettings settings) {
        this(folder, Saved.empty(corpus, run, settings), settings);
    }

    Aggregate(Path folder, Saved saved, ScoreSettings settings) {
        this.corpus = saved.corpus();
        this.run = saved.run();
        this.settings = settings;
        store = new CorpusStore(folder, run.layers(), run.width(), saved.extent());
        roster = new Roster(settings.minMentions());
        history = new History(saved.history());
        encodeSeconds = saved.encodeSeconds();
        for (int layer : run.layers()) {
            layers.add(new LayerState(layer, store.vectors(layers.size())));
        }
        store.sentences().forEach(this::learn);
        recordedRevision = revision;
        if (saved.settings().equals(settings)) {
            saved.layers().forEach(layer -> scores.put(layer.layer(), layer));
        }
    }

    /**
     * Takes in a sentence. An outdated or repeated one changes nothing, and a corrected one replaces the old.
     *
     * @param vectors [layers][mentions][width], all finite
     */
    public synchronized void accept(Version version, long line, Sentence sentence, float[] vectors) {
        store.put(version, line, sentence, vectors).ifPresent(change -> {
            if (change.removed() != null) {
                forget(change.removed());
            }
            learn(change.added());
            changes++;
        });
    }

    public synchronized void refuse(Version version, Refusal refusal) {
        store.refuse(version, refusal);
        changes++;
    }

    /** Scores the stalest layer again, without holding up arrivals. Returns false if there was none to score. */
    public boolean refreshOneLayer() {
        Optional<Refresh> next = nextRefresh();
        next.ifPresent(refresh -> install(refresh, refresh.compute(settings)));
        return next.isPresent();
    }

    /** Here {@code settled} says only that the scores cover what this aggregate was given. */
    public synchronized Report report() {
        List<Report.Live> live =
                layers.stream().flatMap(layer -> layer.live().stream()).toList();
        if (recordedRevision != revision && !live.isEmpty()) {
            history.record(System.currentTimeMillis(), run.layers(), live);
        }
        recordedRevision = revision;
        return new Report(
                Report.FORMAT_VERSION,
                corpus,
                run.model(),
                !isScorable() || layers.stream().allMatch(layer -> layer.scoredRevision() == revision),
                store.sentenceCount(),
                store.refusalCount(),
                roster.scoredMentions(),
                roster.scoredEntities(),
                roster.waitingMentions(),
                roster.waitingEntities(),
                unlabelled,
                note(),
                run,
                settings,
                isScorable() ? List.copyOf(scores.values()) : List.of(),
                live,
                history.points(),
                store.refusals(LISTED_REFUSALS),
                Watch.NOTHING,
                new Report.Timing(encodeSeconds));
    }

    /** The latest exact scores, with everything behind them. Its store may be read once nothing more arrives. */
    public synchronized ScoredCorpus scored() {
        List<ScoredLayer> scored = isScorable()
                ? layers.stream().flatMap(layer -> layer.scored().stream()).toList()
                : List.of();
        return new ScoredCorpus(corpus, run, settings, store, scored);
    }

    /**
     * The entity that a mention is taken for, which learns nothing from it. Empty without scores.
     *
     * @param vectors [layers][width]
     */
    public synchronized Optional<Assignment> assign(float[] vectors) {
        return Optional.empty();
    }

    synchronized boolean covers(String id, Version version) {
        return store.covers(id, version);
    }

    synchronized void addEncodeSeconds(double seconds) {
        encodeSeconds += seconds;
    }

    /** Grows whenever the report changes. */
    synchronized long changes() {
        return changes;
    }

    synchronized Saved save() {
        return new Saved(
                corpus, run, settings, store.sync(), encodeSeconds, List.copyOf(scores.values()), history.points());
    }

    private void learn(StoredSentence stored) {
        for (LabelledMention mention : labelled(stored, 1)) {
            if (roster.scores(mention.entity())) {
                layers.forEach(layer -> layer.observe(mention));
            }
            for (LabelledMention joining : roster.add(mention)) {
                layers.forEach(layer -> layer.learn(joining));
                revision++;
            }
        }
    }

    private void forget(StoredSentence stored) {
        for (LabelledMention mention : labelled(stored, -1)) {
            for (LabelledMention leaving : roster.remove(mention)) {
                layers.forEach(layer -> layer.forget(leaving));
                revision++;
            }
        }
    }

    /** The mentions that have an entity. The others are counted, up or down. */
    private List<LabelledMention> labelled(StoredSentence stored, int sign) {
        Sentence sentence = stored.sentence();
        int fold = settings.folds().of(sentence);
        List<LabelledMention> labelled = new ArrayList<>();
        long row = stored.firstRow();
        for (Mention mention : sentence.mentions()) {
            if (mention.entity() != null) {
                labelled.add(new LabelledMention(row, mention.entity(), sentence.form(mention), fold));
            }
            row++;
        }
        unlabelled += sign * (sentence.mentions().size() - labelled.size());
        return labelled;
    }

    private synchronized Optional<Refresh> nextRefresh() {
        Optional<LayerState> stalest = layers.stream()
                .filter(layer -> isScorable() && layer.scoredRevision() != revision && !refreshing.contains(layer))
                .min(Comparator.comparingLong(LayerState::scoredRevision));
        if (stalest.isEmpty()) {
            return Optional.empty();
        }
        if (snapshot == null || snapshot.revision() != revision) {
            snapshot = new Refresh.Snapshot(revision, roster.labels());
        }
        refreshing.add(stalest.get());
        return Optional.of(
                new Refresh(stalest.get(), snapshot, stalest.get().moments().copy()));
    }

    private synchronized void install(Refresh refresh, ScoredLayer result) {
        refreshing.remove(refresh.state());
        refresh.state().install(result, refresh.snapshot().revision());
        scores.put(result.layer(), LayerScores.of(result));
        changes++;
    }

    private boolean isScorable() {
        return roster.scoredEntities() >= 2;
    }

    private @Nullable String note() {
        if (isScorable()) {
            return scores.isEmpty() ? "The first scores are being worked out." : null;
        }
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
