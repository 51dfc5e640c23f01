package dev.referent.entityuse.substitution;

import static dev.referent.entityuse.substitution.Substitution.MASK;
import static dev.referent.entityuse.substitution.Substitution.MOST_FREQUENT;
import static dev.referent.entityuse.substitution.Substitution.ORIGINAL;
import static dev.referent.entityuse.substitution.Substitution.RANDOM_MENTION;
import static dev.referent.entityuse.substitution.Substitution.RANDOM_TOKENS;
import static dev.referent.entityuse.substitution.Substitution.TYPE_INVARIANT;

import dev.referent.corpus.Sentence;
import dev.referent.entityuse.substitution.SubstitutionResult.Condition;
import dev.referent.entityuse.substitution.SubstitutionResult.Correlation;
import dev.referent.entityuse.substitution.SubstitutionResult.Flip;
import dev.referent.entityuse.substitution.SubstitutionResult.PairedTest;
import dev.referent.metrics.EnsemblePrediction;
import dev.referent.metrics.Interval;
import dev.referent.metrics.Interval.Scale;
import dev.referent.metrics.Means;
import dev.referent.metrics.Paired;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The statistics of one ensemble.
 *
 * @param labels empty for a masked LM
 * @param rewrites for each substitution in order, one for each document
 * @param predictions the same
 */
record EnsembleStatistics(
        List<Sentence> documents,
        List<String> labels,
        List<List<SubstitutedText>> rewrites,
        List<List<EnsemblePrediction>> predictions) {
    private static final int LISTED_FLIPS = 20;

    List<Condition> conditions() {
        return Arrays.stream(Substitution.values())
                .map(s -> new Condition(
                        s,
                        Interval.overSeeds(Scale.SHARE, bySeed(s, EnsemblePrediction::hits)),
                        Interval.overSeeds(Scale.POSITIVE, bySeed(s, EnsemblePrediction::losses)),
                        Interval.ofMean(labels.isEmpty() ? Scale.POSITIVE : Scale.SHARE, byDocument(s)),
                        seeds() == 1 ? null : Interval.ofMean(Scale.POSITIVE, uncertainties(s)),
                        labels.isEmpty()
                                ? null
                                : Integer.valueOf((int) flipped(s).count())))
                .toList();
    }

    /** Each substitution against the original, and then the pairs that the paper argues from. */
    List<PairedTest> tests() {
        return Stream.concat(
                        Arrays.stream(Substitution.values()).skip(1).map(s -> test(s, ORIGINAL)),
                        Stream.of(
                                test(RANDOM_MENTION, MASK),
                                test(RANDOM_MENTION, RANDOM_TOKENS),
                                test(TYPE_INVARIANT, RANDOM_TOKENS),
                                test(TYPE_INVARIANT, RANDOM_MENTION),
                                test(MOST_FREQUENT, RANDOM_MENTION)))
                .toList();
    }

    List<Correlation> correlations(FormShifts shifts) {
        return Arrays.stream(Substitution.values())
                .filter(Substitution::givesNames)
                .flatMap(s -> Stream.of(
                        correlation(s, "frequency", shifts::frequency), correlation(s, "topic", shifts::topic)))
                .toList();
    }

    /** Those of which the ensemble is surest, before and after. */
    List<Flip> flips() {
        return Arrays.stream(Substitution.values())
                .flatMap(s -> flipped(s)
                        .mapToObj(document -> flip(s, document))
                        .sorted(Comparator.comparingDouble(flip -> -flip.confidenceBefore() * flip.confidenceAfter()))
                        .limit(LISTED_FLIPS))
                .toList();
    }

    private PairedTest test(Substitution s, Substitution against) {
        double[] scores = Paired.differences(byDocument(s), byDocument(against));
        double[] uncertainty = Paired.differences(uncertainties(s), uncertainties(against));
        return new PairedTest(
                s,
                against,
                Interval.ofMean(labels.isEmpty() ? Scale.ANY : Scale.SIGNED_SHARE, scores),
                Paired.p(scores),
                Paired.p(Paired.differences(bySeed(s, this::score), bySeed(against, this::score))),
                seeds() == 1 ? null : Interval.ofMean(Scale.ANY, uncertainty),
                seeds() == 1 ? null : Paired.p(uncertainty));
    }

    private Correlation correlation(Substitution s, String variable, ToDoubleFunction<SubstitutedText.Swap> shift) {
        List<SubstitutedText> texts = s.among(rewrites);
        int[] changed = IntStream.range(0, texts.size())
                .filter(d -> !texts.get(d).swaps().isEmpty())
                .toArray();
        double[] shifts = Arrays.stream(changed)
                .mapToDouble(d -> texts.get(d).swaps().stream()
                        .mapToDouble(shift)
                        .average()
                        .orElseThrow())
                .toArray();
        double[] r = IntStream.range(0, seeds())
                .mapToDouble(seed -> Means.trend(
                                shifts,
                                Arrays.stream(changed)
                                        .mapToDouble(d -> under(s).get(d).losses()[seed])
                                        .toArray())
                        .map(Means.Trend::r)
                        .orElse(Double.NaN))
                .toArray();
        return new Correlation(
                s,
                variable,
                changed.length,
                Arrays.stream(r).anyMatch(Double::isNaN) ? null : Interval.overSeeds(Scale.SIGNED_SHARE, r));
    }

    private IntStream flipped(Substitution s) {
        return IntStream.range(0, labels.isEmpty() ? 0 : documents.size())
                .filter(d -> under(s).get(d).best() != under(ORIGINAL).get(d).best());
    }

    private Flip flip(Substitution s, int document) {
        EnsemblePrediction before = under(ORIGINAL).get(document);
        EnsemblePrediction after = under(s).get(document);
        return new Flip(
                s,
                documents.get(document).id(),
                documents.get(document).topic(),
                labels.get(before.best()),
                labels.get(after.best()),
                before.confidence(),
                after.confidence(),
                s.among(rewrites).get(document).parts());
    }

    private double[] score(EnsemblePrediction prediction) {
        return labels.isEmpty() ? prediction.losses() : prediction.hits();
    }

    private double[] byDocument(Substitution s) {
        return under(s).stream()
                .mapToDouble(prediction -> Means.mean(score(prediction)))
                .toArray();
    }

    private double[] bySeed(Substitution s, Function<EnsemblePrediction, double[]> value) {
        return IntStream.range(0, seeds())
                .mapToDouble(seed -> under(s).stream()
                        .mapToDouble(p -> value.apply(p)[seed])
                        .average()
                        .orElseThrow())
                .toArray();
    }

    private double[] uncertainties(Substitution s) {
        return under(s).stream().mapToDouble(EnsemblePrediction::uncertainty).toArray();
    }

    private int seeds() {
        return under(ORIGINAL).get(0).losses().length;
    }

    private List<EnsemblePrediction> under(Substitution s) {
        return s.among(predictions);
    }
}
