package dev.referent.app;

import dev.referent.corpus.Sentence;
import dev.referent.entityuse.CachedTagger;
import dev.referent.entityuse.Ensemble;
import dev.referent.entityuse.StudyContext;
import dev.referent.entityuse.finetune.DocumentJoiner;
import dev.referent.entityuse.finetune.Splits;
import dev.referent.entityuse.substitution.StudyDocuments;
import dev.referent.entityuse.substitution.SubstitutionResult;
import dev.referent.entityuse.substitution.SubstitutionStudy;
import dev.referent.entityuse.substitution.TopicLabels;
import dev.referent.model.Tagger;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows how a classifier or a masked language model fares when the names in its input change. */
public final class SubstituteJob {
    /**
     * What to replace, and in how many documents.
     *
     * @param mostDocuments the size of the sample in which names are replaced
     * @param mostCounted further documents, which give the names' frequencies and topics; null for all, or for {@link
     *     #USUALLY_TAGGED} if they have to be tagged
     * @param tagger the model that finds the mentions; null for the input's own or, if it has none, the default tagger
     * @param draw the seed of the substitutes and masks
     */
    public record Settings(
            int mostDocuments,
            @Nullable Integer mostCounted,
            @Nullable String tagger,
            int draw) {
        public static final int USUALLY_TAGGED = 1000;

        /** @param splits those of the models that {@code finetune} makes */
        SubstitutionStudy study(StudyInput input, List<Splits> splits, TopicLabels targets, StudyContext context) {
            CachedTagger tagging = tagger == null && input.hasMentions()
                    ? null
                    : new CachedTagger(
                            ModelLookup.files(
                                    Objects.requireNonNullElse(tagger, Tagger.DEFAULT_MODEL), context.progress()),
                            context);
            List<Sentence> seen = splits.stream()
                    .flatMap(split -> Stream.concat(split.train().stream(), split.validation().stream()))
                    .toList();
            StudyDocuments selection = StudyDocuments.of(
                    DocumentJoiner.join(input.sentences()),
                    seen,
                    splits.stream().flatMap(split -> split.test().stream()).toList(),
                    mostDocuments,
                    Objects.requireNonNullElse(mostCounted, tagging == null ? Integer.MAX_VALUE : USUALLY_TAGGED));
            return new SubstitutionStudy(selection, tagging, targets, draw, context);
        }
    }

    private final StudyInput input;
    private final StudySetup setup;
    private final List<Ensemble> ensembles;
    private final SubstitutionStudy study;

    /** Finds the models: hub names, models' folders, or folders that {@link FinetuneJob} wrote. */
    public SubstituteJob(
            StudyInput input, List<String> models, TopicLabels targets, Settings settings, StudySetup setup) {
        this.input = input;
        this.setup = setup;
        ensembles = ModelLookup.ensembles(models, setup.progress());
        setup.context().cache().create();
        List<Splits> splits = ensembles.stream()
                .map(Ensemble::folder)
                .filter(Objects::nonNull)
                .map(Splits::read)
                .toList();
        study = settings.study(input, splits, targets, setup.context());
        study.check(ensembles);
    }

    public Forecast forecast() {
        return new Forecast(setup.compute()).add("substitute", study.taggingOperations() + study.operations(ensembles));
    }

    public SubstitutionResult run(StudyListener listener) {
        SubstitutionResult result = study.run(ensembles);
        listener.substituted(result);
        setup.write("substitute", input, result);
        return result;
    }
}
