package dev.referent.base;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LockFileTest {
    @TempDir
    Path folder;

    /** The other process: it exits with 0 if it gets the lock. */
    public static void main(String[] arguments) throws IOException {
        System.exit(LockFile.tryAcquire(Path.of(arguments[0])).isPresent() ? 0 : 3);
    }

    @Test
    void aSecondTryInThisProcessDoesNotLetAnotherProcessIn() throws Exception {
        Path file = folder.resolve("lock");
        Path sameFolder = Files.createSymbolicLink(folder.resolve("link"), folder);
        LockFile lock = LockFile.tryAcquire(file).orElseThrow();
        assertThat(LockFile.tryAcquire(sameFolder.resolve("lock"))).isEmpty();
        assertThat(tryInAnotherProcess(file)).isEqualTo(3);
        lock.close();
        assertThat(tryInAnotherProcess(file)).isZero();
    }

    @Test
    void oneWhoWaitsIsToldAndGetsTheLockOnceItIsFree() throws Exception {
        Path file = folder.resolve("lock");
        LockFile first = LockFile.tryAcquire(file).orElseThrow();
        var told = new CountDownLatch(1);
        var second = new FutureTask<>(() -> LockFile.await(file, told::countDown));
        new Thread(second).start();
        told.await();
        assertThat(second).isNotDone();
        first.close();
        LockFile held = second.get();
        first.close();
        assertThat(LockFile.tryAcquire(file)).isEmpty();
        held.close();
    }

    private static int tryInAnotherProcess(Path file) throws IOException, InterruptedException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        LockFileTest.class.getName(),
                        file.toString())
                .inheritIO()
                .start()
                .waitFor();
    }
}
