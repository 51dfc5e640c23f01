package dev.referent.entityuse.probe;

import dev.referent.base.Progress;
import dev.referent.base.UserException;
import dev.referent.corpus.Sentence;
import dev.referent.entityuse.Ensemble;
import dev.referent.entityuse.ResultCache;
import dev.referent.entityuse.Samples;
import dev.referent.entityuse.StudyContext;
import dev.referent.entityuse.WeightOrigin;
import dev.referent.metrics.SpanScore;
import dev.referent.model.Encoder;
import dev.referent.model.EncoderSettings;
import dev.referent.model.ModelSpec;
import dev.referent.model.TextTokenizer;
import dev.referent.model.Tokenized;
import dev.referent.model.hub.ModelFiles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Probes each layer of some models, and of an untrained one of each size. A single model is probed with every seed. An
 * ensemble's members share the seeds out, so its interval covers their differences too.
 */
public record ProbeStudy(List<Sentence> sentences, int seeds, StudyContext context) {
    private static final int UNTRAINED_SEED = 1;
    private static final int INPUTS_PER_CALL = 128;

    /** Training the probes of one layer and seed takes about as long as this many operations of a model, for a token. */
    private static final double OPERATIONS_PER_COLUMN = 1000;

    public ProbeResult run(List<Ensemble> ensembles, List<String> notes) {
        int mentions = sentences.stream()
                .mapToInt(s -> Samples.outermost(s.mentions()).size())
                .sum();
        int words = words(ensembles.get(0).first()).count();
        List<ProbeResult.Model> models =
                withControls(ensembles).stream().map(this::probe).toList();
        return new ProbeResult(sentences.size(), words, mentions, seeds, notes, models);
    }

    /** About how many floating-point operations are left, for the ensembles and their controls. */
    public double operations(List<Ensemble> ensembles) {
        return withControls(ensembles).stream().mapToDouble(this::operations).sum();
    }

    /** The same for one ensemble, without a control. */
    public double operations(Ensemble ensemble) {
        return IntStream.range(0, ensemble.members().size())
                .filter(m -> context.cache()
                        .find(inputs(ensemble, m), ResultCache.Kind.PROBE_SCORES)
                        .isEmpty())
                .mapToDouble(
                        m -> operations(ensemble.first(), seedsOf(ensemble, m).size()))
                .sum();
    }

    /** The same for one model of this size, which need not exist yet. */
    public double operations(ModelFiles like, int ownSeeds) {
        ModelSpec spec = ModelSpec.of(like);
        double training = OPERATIONS_PER_COLUMN * spec.width() * (spec.blocks() + 1) * ownSeeds;
        return Samples.tokens(sentences, like, Integer.MAX_VALUE) * (spec.operations() + training);
    }

    private static List<Ensemble> withControls(List<Ensemble> ensembles) {
        List<Ensemble> all = new ArrayList<>(ensembles);
        Set<List<?>> sizes = new HashSet<>();
        for (Ensemble ensemble : ensembles) {
            ModelSpec spec = ensemble.spec();
            if (sizes.add(List.of(spec.blocks(), spec.operations(), spec.vocabulary(), spec.causal()))) {
                all.add(new Ensemble(
                        ensemble.name(), WeightOrigin.RANDOM, List.of(ensemble.first()), ensemble.maxTokens(), null));
            }
        }
        return all;
    }

    private ProbeResult.Model probe(Ensemble ensemble) {
        List<SpanScore[][]> members = IntStream.range(0, ensemble.members().size())
                .mapToObj(m -> context.cache()
                        .get(inputs(ensemble, m), ResultCache.Kind.PROBE_SCORES, () -> probe(ensemble, m)))
                .toList();
        List<ProbeResult.Layer> layers = IntStream.range(0, members.get(0).length)
                .mapToObj(layer -> ProbeResult.Layer.of(
                        layer,
                        members.stream()
                                .flatMap(member -> Arrays.stream(member[layer]))
                                .toList()))
                .toList();
        boolean untrained = ensemble.training() == WeightOrigin.RANDOM;
        return ProbeResult.Model.of(
                ensemble.name(),
                ensemble.training(),
                untrained ? null : ensemble.spec().task(),
                ensemble.sources(),
                layers);
    }

    /** [layers, the member's seeds]. */
    private SpanScore[][] probe(Ensemble ensemble, int member) {
        ModelFiles files = ensemble.members().get(member);
        ModelSpec spec = ensemble.spec();
        TaggedWords words = words(files);
        SpanScore[][] scores = new SpanScore[spec.blocks() + 1][];
        boolean untrained = ensemble.training() == WeightOrigin.RANDOM;
        String name = untrained ? "random weights" : files.name();
        try (WordStates states = new WordStates(context.cache().folder(), scores.length, words.count(), spec.width())) {
            encode(files, untrained, words.inputs(), states, "Encoding with " + name);
            for (int layer = 0; layer < scores.length; layer++) {
                context.progress().update("Probing " + name, layer, scores.length, Progress.Unit.ITEMS);
                float[][] vectors = states.layer(layer);
                ProbeInputs.prepare(vectors);
                scores[layer] = seedsOf(ensemble, member).parallelStream()
                        .map(seed -> words.probe(vectors, seed))
                        .toArray(SpanScore[]::new);
            }
        }
        context.progress().update("Probing " + name, scores.length, scores.length, Progress.Unit.ITEMS);
        return scores;
    }

    private void encode(ModelFiles files, boolean untrained, List<Tokenized> inputs, WordStates states, String task) {
        EncoderSettings settings = context.compute().settings(List.of());
        try (Encoder encoder = untrained
                ? Encoder.untrained(files, settings, UNTRAINED_SEED, context.progress())
                : Encoder.load(files, settings, context.progress())) {
            for (int from = 0; from < inputs.size(); from += INPUTS_PER_CALL) {
                context.progress().update(task, from, inputs.size(), Progress.Unit.ITEMS);
                states.add(encoder.encode(inputs.subList(from, Math.min(inputs.size(), from + INPUTS_PER_CALL))));
            }
            context.progress().update(task, inputs.size(), inputs.size(), Progress.Unit.ITEMS);
        }
    }

    private TaggedWords words(ModelFiles files) {
        try (TextTokenizer tokenizer = new TextTokenizer(files)) {
            TaggedWords words =
                    new TaggedWords(sentences, tokenizer, ModelSpec.of(files).causal());
            if (!words.canBeSplit()) {
                throw new UserException("A probe holds out a fifth of the sentences, so it needs five different ones at"
                        + " least, and hundreds to mean much.");
            }
            return words;
        }
    }

    private List<Integer> seedsOf(Ensemble ensemble, int member) {
        int members = ensemble.members().size();
        return IntStream.iterate(member + 1, seed -> seed <= Math.max(seeds, members), seed -> seed + members)
                .boxed()
                .toList();
    }

    private List<?> inputs(Ensemble ensemble, int member) {
        return List.of(
                ensemble.members().get(member).revision(),
                ensemble.training() == WeightOrigin.RANDOM,
                context.compute().precision(),
                seedsOf(ensemble, member),
                sentences);
    }
}
