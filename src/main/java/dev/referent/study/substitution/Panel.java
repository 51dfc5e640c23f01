package dev.referent.study.substitution;

import dev.referent.corpus.Progress;
import dev.referent.metrics.Prediction;
import dev.referent.model.TaskModel;
import dev.referent.model.TextTokenizer;
import dev.referent.model.Tokenized;
import dev.referent.study.use.Ensemble;
import dev.referent.study.use.Lazy;
import dev.referent.study.use.Source;
import dev.referent.study.use.Workshop;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** An ensemble's members, in memory together, since uncertainty compares their whole distributions. */
final class Panel implements AutoCloseable {
    private static final int QUESTIONS_PER_CALL = 128;

    /** A member gives no more logits than this at a time. */
    private static final int MOST_LOGITS = 4_000_000;

    private final Ensemble ensemble;
    private final TextTokenizer tokenizer;
    private final Workshop workshop;
    private final int width;
    private final List<Lazy<TaskModel>> members;

    Panel(Ensemble ensemble, TextTokenizer tokenizer, Workshop workshop) {
        this.ensemble = ensemble;
        this.tokenizer = tokenizer;
        this.workshop = workshop;
        width = ensemble.spec().width();
        members = ensemble.members().stream()
                .map(files -> new Lazy<>(
                        () -> TaskModel.load(files, workshop.compute(), workshop.progress()), TaskModel::close))
                .toList();
    }

    /** A prediction for each question, every one of which has a target. */
    List<Prediction> answer(List<Question> questions, String task) {
        List<String> revisions =
                ensemble.sources().stream().map(Source::revision).toList();
        List<?> inputs = List.of(revisions, workshop.compute().precision(), questions);
        return List.of(workshop.memo().get(inputs, Prediction[].class, () -> {
            members.forEach(Lazy::get);
            List<Prediction> answers = new ArrayList<>();
            for (int from = 0; from < questions.size(); from += QUESTIONS_PER_CALL) {
                workshop.progress().update(task, from, questions.size(), Progress.Unit.ITEMS);
                answer(questions.subList(from, Math.min(questions.size(), from + QUESTIONS_PER_CALL)), answers);
            }
            workshop.progress().update(task, questions.size(), questions.size(), Progress.Unit.ITEMS);
            return answers.toArray(Prediction[]::new);
        }));
    }

    @Override
    public void close() {
        members.forEach(Lazy::close);
    }

    private void answer(List<Question> questions, List<Prediction> answers) {
        List<Tokenized> inputs =
                questions.stream().map(question -> question.input(tokenizer)).toList();
        int[] targets = questions.stream()
                .flatMapToInt(question -> Arrays.stream(question.targets()))
                .toArray();
        Prediction[] rows = predict(
                members.stream().map(member -> member.get().states(inputs)).toList(), targets);
        int row = 0;
        for (Question question : questions) {
            answers.add(Prediction.mean(Arrays.copyOfRange(rows, row, row + question.targets().length)));
            row += question.targets().length;
        }
    }

    private Prediction[] predict(List<float[]> states, int[] targets) {
        int classes = members.get(0).get().classes();
        int step = Math.max(1, MOST_LOGITS / classes);
        Prediction[] rows = new Prediction[targets.length];
        for (int start = 0; start < rows.length; start += step) {
            int from = start;
            int to = Math.min(rows.length, from + step);
            float[][] logits = IntStream.range(0, members.size())
                    .mapToObj(m ->
                            members.get(m).get().logits(Arrays.copyOfRange(states.get(m), from * width, to * width)))
                    .toArray(float[][]::new);
            IntStream.range(from, to)
                    .parallel()
                    .forEach(row -> rows[row] = Prediction.of(logits, row - from, classes, targets[row]));
        }
        return rows;
    }
}
