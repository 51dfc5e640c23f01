package dev.referent.tensor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import ai.djl.pytorch.jni.JniUtils;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class BatchExecutorTest {
    @Test
    void eachLaneUsesOneCoreAndLaterThreadsStillUseAll() {
        List<Integer> cores = new CopyOnWriteArrayList<>();
        try (BatchExecutor lanes = new BatchExecutor(Backend.CPU_PORTABLE)) {
            lanes.run(Collections.nCopies(lanes.count(), () -> cores.add(coresOfAKernel())));
        }
        assertThat(cores).hasSize(Torch.threads()).containsOnly(1);
        assertThat(CompletableFuture.supplyAsync(BatchExecutorTest::coresOfAKernel, work -> new Thread(work).start())
                        .join())
                .isEqualTo(Torch.threads());
    }

    @Test
    void aFailureIsThrownOnlyWhenEveryTaskIsOver() {
        try (BatchExecutor lanes = new BatchExecutor(Backend.CPU_PORTABLE)) {
            assumeTrue(lanes.count() > 1, "one core has no lanes");
            AtomicInteger done = new AtomicInteger();
            List<Runnable> tasks = new ArrayList<>(Collections.nCopies(500, () -> {
                coresOfAKernel();
                done.incrementAndGet();
            }));
            tasks.add(0, () -> {
                throw new IllegalStateException("broken");
            });
            assertThatThrownBy(() -> lanes.run(tasks)).hasMessage("broken");
            assertThat(done).hasValue(500);
        }
    }

    private static int coresOfAKernel() {
        LinearAlgebra.gram(Matrix.zeros(2, 2));
        return JniUtils.getNumThreads();
    }
}
