package dev.referent.entityuse.finetune;

import java.util.Objects;

/** The steps of one seed, if it does not stop early. */
public record Schedule(int steps, int warmup, int evaluateEvery) {
    private static final int LONGEST_WAIT = 500;

    static Schedule of(FinetuneSettings settings, int texts) {
        long epoch = (texts - 1L) / settings.batch() + 1;
        int steps = (int) Math.min(Integer.MAX_VALUE, epoch * settings.epochs());
        return new Schedule(
                steps,
                Objects.requireNonNullElse(settings.warmup(), steps / 10),
                Objects.requireNonNullElse(settings.evaluateEvery(), (int) Math.min(LONGEST_WAIT, (epoch + 1) / 2)));
    }

    /** The share of the peak rate after that many steps, as in transformers' {@code get_linear_schedule_with_warmup}. */
    double share(int done) {
        return done < warmup ? (double) done / warmup : (double) (steps - done) / (steps - warmup);
    }

    boolean evaluatesAfter(int step) {
        return step % evaluateEvery == 0 || step == steps;
    }

    int evaluations() {
        return (steps - 1) / evaluateEvery + 1;
    }
}
