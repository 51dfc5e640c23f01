package dev.referent.entityuse.finetune;

import dev.referent.model.train.Objective;
import dev.referent.model.train.Score;
import java.util.ArrayList;
import java.util.List;

/** One seed's evaluations so far, which decide its best step and when it stops. */
public record LearningCurve(Objective task, List<Point> points) {
    /**
     * One evaluation.
     *
     * @param learningRate that of this step
     * @param trainingLoss the mean of the batches since the last point, with dropout
     */
    public record Point(int step, double learningRate, double trainingLoss, Score validation) {}

    LearningCurve with(Point point) {
        List<Point> longer = new ArrayList<>(points);
        longer.add(point);
        return new LearningCurve(task, longer);
    }

    /** The highest accuracy for topics, where the loss breaks ties, and the lowest loss for masked LM. 0 if empty. */
    int bestStep() {
        return points.stream()
                .reduce((best, next) -> improves(next.validation(), best.validation()) ? next : best)
                .map(Point::step)
                .orElse(0);
    }

    boolean isExhausted(int patience) {
        int best = bestStep();
        return points.stream().filter(point -> point.step() > best).count() >= patience;
    }

    private boolean improves(Score next, Score best) {
        return (task == Objective.TOPIC && next.accuracy() != best.accuracy())
                ? next.accuracy() > best.accuracy()
                : next.loss() < best.loss();
    }
}
