package dev.referent.model;

import dev.referent.base.Progress;
import dev.referent.base.UserException;
import dev.referent.tensor.Cuda;
import java.util.function.IntConsumer;

/** How many tokens a batch may hold. It halves whenever the device runs out of memory. Thread-safe. */
final class BatchLimit {
    private final Progress progress;
    private volatile int tokens;

    BatchLimit(int tokens, Progress progress) {
        this.tokens = tokens;
        this.progress = progress;
    }

    /**
     * Runs the work with the limit, and again with lower ones until it fits.
     *
     * @param total the tokens of all the work, which no batch exceeds
     * @param longest those of its longest sentence, which no batch can be less than
     */
    void run(long total, int longest, IntConsumer work) {
        while (true) {
            int tried = (int) Math.max(1, Math.min(tokens, total));
            try {
                work.accept(tried);
                return;
            } catch (RuntimeException e) {
                if (!Cuda.isOutOfMemory(e)) {
                    throw e;
                }
                if (tried <= longest) {
                    throw new UserException(
                            "The GPU has too little free memory for one sentence of " + longest + " tokens. Stop"
                                    + " other programs on it, or pass --precision bf16, fewer --layers or --device cpu.",
                            e);
                }
                Cuda.releaseSpare();
                tokens = tried / 2;
                progress.note("The GPU ran out of memory. Batches now hold " + tried / 2 + " tokens.");
            }
        }
    }
}
