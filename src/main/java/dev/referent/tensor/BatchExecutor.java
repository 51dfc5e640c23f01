package dev.referent.tensor;

import ai.djl.pytorch.jni.JniUtils;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Runs batches side by side, one on each core.
 *
 * <p>libtorch would spread each kernel over all cores and wait for the slowest, so whenever the broker or the scoring
 * took a core, the others would idle. Batches in lanes never wait for each other.
 */
public final class BatchExecutor implements AutoCloseable {
    /** On a GPU, one batch computes while the other is prepared, or its vectors are copied out. */
    private static final int GPU_LANES = 2;

    /** Just under the 32 MiB up to which glibc adapts. */
    private static final long LARGE_BLOCK_FLOATS = 8_000_000;

    private final int count;
    private final ExecutorService threads;

    public BatchExecutor(Backend backend) {
        this(backend == Backend.CUDA ? Math.min(GPU_LANES, Torch.threads()) : Torch.threads(), 1);
        keepFreedMemory();
    }

    private BatchExecutor(int lanes, int coresEach) {
        count = lanes;
        threads = Executors.newFixedThreadPool(lanes, work -> newThread(work, coresEach));
    }

    /** Shares the cores that the calling thread may use among the tasks, in at most that many lanes, and waits. */
    public static void sideBySide(int mostLanes, List<Runnable> tasks) {
        Torch.prepareThread(Torch.threads());
        int cores = JniUtils.getNumThreads();
        int lanes = Math.max(1, Math.min(cores, Math.min(mostLanes, tasks.size())));
        try (BatchExecutor executor = new BatchExecutor(lanes, cores / lanes)) {
            executor.run(tasks);
        }
    }

    public int count() {
        return count;
    }

    /**
     * Returns, or throws, only when every task is over, so the caller may then free what they use. With too few tasks
     * to fill the lanes, they run in turn on the calling thread, each on all cores.
     */
    public void run(List<Runnable> tasks) {
        if (count == 1 || tasks.size() < count) {
            tasks.forEach(Runnable::run);
            return;
        }
        runInLanes(tasks);
    }

    /** The same, but each task stays on one core, which leaves the others to other work. */
    public void runInLanes(List<Runnable> tasks) {
        List<CompletableFuture<?>> running = new ArrayList<>();
        tasks.forEach(task -> running.add(CompletableFuture.runAsync(task, threads)));
        try {
            CompletableFuture.allOf(running.toArray(CompletableFuture[]::new)).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    @Override
    public void close() {
        threads.shutdown();
    }

    /**
     * glibc keeps twice as much free memory as the largest block that it has seen freed. With less, it would return a
     * batch's temporaries to the system after each block of the model, and fault them in again for the next.
     */
    private static void keepFreedMemory() {
        Tensor.of(FloatFormat.FP32, new long[] {LARGE_BLOCK_FLOATS}, untouched -> {})
                .close();
    }

    private static Thread newThread(Runnable work, int cores) {
        Thread thread = new Thread(
                () -> {
                    Torch.prepareThread(cores);
                    work.run();
                },
                "referent-lane");
        thread.setDaemon(true);
        return thread;
    }
}
