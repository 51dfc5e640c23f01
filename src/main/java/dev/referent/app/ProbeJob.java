package dev.referent.app;

import dev.referent.corpus.Sentence;
import dev.referent.entityuse.Ensemble;
import dev.referent.entityuse.Samples;
import dev.referent.entityuse.StudyContext;
import dev.referent.entityuse.probe.ProbeResult;
import dev.referent.entityuse.probe.ProbeStudy;
import java.util.List;

/** Shows in which layers a linear probe finds mentions, beside random weights. */
public final class ProbeJob {
    /**
     * How much to probe.
     *
     * @param seeds probes for each layer, and one at least for each seed of a model
     * @param mostSentences the size of the sample
     */
    public record Settings(int seeds, int mostSentences) {
        ProbeStudy study(List<Sentence> sentences, StudyContext context) {
            return new ProbeStudy(Samples.of(sentences, mostSentences), seeds, context);
        }
    }

    private final StudyInput input;
    private final StudySetup setup;
    private final List<Ensemble> ensembles;
    private final ProbeStudy study;

    /** Finds the models: hub names, models' folders, or folders that {@link FinetuneJob} wrote. */
    public ProbeJob(StudyInput input, List<String> models, Settings settings, StudySetup setup) {
        input.requireMentionsToProbe();
        this.input = input;
        this.setup = setup;
        ensembles = ModelLookup.ensembles(models, setup.progress());
        setup.context().cache().create();
        study = settings.study(input.sentences(), setup.context());
    }

    public Forecast forecast() {
        return new Forecast(setup.compute()).add("probe", study.operations(ensembles));
    }

    public ProbeResult run(StudyListener listener) {
        ProbeResult result = study.run(ensembles, List.of());
        listener.probed(result);
        setup.write("probe", input, result);
        return result;
    }
}
