package dev.referent.entityuse.substitution;

import dev.referent.base.Progress;
import dev.referent.entityuse.Ensemble;
import dev.referent.entityuse.LazyModel;
import dev.referent.entityuse.ModelSource;
import dev.referent.entityuse.ResultCache;
import dev.referent.entityuse.StudyContext;
import dev.referent.metrics.EnsemblePrediction;
import dev.referent.model.TaskModel;
import dev.referent.model.TextTokenizer;
import dev.referent.model.Tokenized;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** An ensemble's members, in memory together, since uncertainty compares their whole distributions. */
final class LoadedEnsemble implements AutoCloseable {
    private static final int QUESTIONS_PER_CALL = 128;

    /** A member gives no more logits than this at a time. */
    private static final int MOST_LOGITS = 4_000_000;

    private final Ensemble ensemble;
    private final TextTokenizer tokenizer;
    private final StudyContext context;
    private final int width;
    private final List<LazyModel<TaskModel>> members;

    LoadedEnsemble(Ensemble ensemble, TextTokenizer tokenizer, StudyContext context) {
        this.ensemble = ensemble;
        this.tokenizer = tokenizer;
        this.context = context;
        width = ensemble.spec().width();
        members = ensemble.members().stream()
                .map(files -> new LazyModel<>(
                        () -> TaskModel.load(files, context.compute(), context.progress()), TaskModel::close))
                .toList();
    }

    /** A prediction for each question, every one of which has a target. */
    List<EnsemblePrediction> answer(List<EvaluationExample> questions, String task) {
        List<String> revisions =
                ensemble.sources().stream().map(ModelSource::revision).toList();
        List<?> inputs = List.of(revisions, context.compute().precision(), questions);
        return List.of(context.cache().get(inputs, ResultCache.Kind.PREDICTIONS, () -> {
            members.forEach(LazyModel::get);
            List<EnsemblePrediction> answers = new ArrayList<>();
            for (int from = 0; from < questions.size(); from += QUESTIONS_PER_CALL) {
                context.progress().update(task, from, questions.size(), Progress.Unit.ITEMS);
                answer(questions.subList(from, Math.min(questions.size(), from + QUESTIONS_PER_CALL)), answers);
            }
            context.progress().update(task, questions.size(), questions.size(), Progress.Unit.ITEMS);
            return answers.toArray(EnsemblePrediction[]::new);
        }));
    }

    @Override
    public void close() {
        members.forEach(LazyModel::close);
    }

    private void answer(List<EvaluationExample> questions, List<EnsemblePrediction> answers) {
        List<Tokenized> inputs =
                questions.stream().map(question -> question.input(tokenizer)).toList();
        int[] targets = questions.stream()
                .flatMapToInt(question -> Arrays.stream(question.targets()))
                .toArray();
        EnsemblePrediction[] rows = predict(
                members.stream().map(member -> member.get().states(inputs)).toList(), targets);
        int row = 0;
        for (EvaluationExample question : questions) {
            answers.add(EnsemblePrediction.mean(Arrays.copyOfRange(rows, row, row + question.targets().length)));
            row += question.targets().length;
        }
    }

    private EnsemblePrediction[] predict(List<float[]> states, int[] targets) {
        int classes = members.get(0).get().classes();
        int step = Math.max(1, MOST_LOGITS / classes);
        EnsemblePrediction[] rows = new EnsemblePrediction[targets.length];
        for (int start = 0; start < rows.length; start += step) {
            int from = start;
            int to = Math.min(rows.length, from + step);
            float[][] logits = IntStream.range(0, members.size())
                    .mapToObj(m ->
                            members.get(m).get().logits(Arrays.copyOfRange(states.get(m), from * width, to * width)))
                    .toArray(float[][]::new);
            IntStream.range(from, to)
                    .parallel()
                    .forEach(row -> rows[row] = EnsemblePrediction.of(logits, row - from, classes, targets[row]));
        }
        return rows;
    }
}
