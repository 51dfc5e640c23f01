package dev.referent.model.hub;

import static dev.referent.model.hub.MockHub.WEIGHTS;
import static dev.referent.model.hub.MockHub.ranged;
import static dev.referent.model.hub.MockHub.status;
import static dev.referent.model.hub.MockHub.whole;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.referent.base.Hashes;
import dev.referent.base.UserException;
import dev.referent.model.hub.MockHub.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DownloadTest extends HubFixture {
    private List<String> ranges() {
        return hub.requests.stream()
                .filter(Request::getsWeights)
                .map(request -> request.headers().getFirst("Range"))
                .toList();
    }

    private Path blob(String suffix) {
        return cached("blobs/" + Hashes.hex(hub.weights(), 64) + suffix);
    }

    private void leavePartial(byte[] bytes) throws IOException {
        Files.createDirectories(cached("blobs"));
        Files.write(blob(".referent.incomplete"), bytes);
    }

    private void assertWeightsArrive() {
        assertThat(open().require(WEIGHTS)).hasBinaryContent(hub.weights());
        assertThat(blob(".referent.incomplete")).doesNotExist();
    }

    @Test
    void progressCountsBytesAndEndsOnce() {
        assertWeightsArrive();
        var weights = updates.stream()
                .filter(update -> update.task().contains(WEIGHTS))
                .toList();
        assertThat(weights).allMatch(update -> update.unit() == Unit.BYTES && update.total() == 300_000);
        assertThat(weights.stream().map(Update::done).toList())
                .isSorted()
                .startsWith(0L)
                .containsOnlyOnce(300_000L);
    }

    @Test
    void aLineThatKeepsBreakingStillDelivers() {
        hub.on(Request::getsWeights, ranged(hub.weights(), 70_000));
        assertWeightsArrive();
        assertThat(ranges()).hasSizeGreaterThan(4);
    }

    @Test
    void aStalledBodyIsDroppedAndResumed() {
        env.put("HF_HUB_DOWNLOAD_TIMEOUT", "2");
        hub.once(Request::getsWeights, exchange -> {
            ranged(hub.weights(), 1000).give(exchange);
            Thread.sleep(300_000);
        });
        assertWeightsArrive();
        assertThat(ranges()).containsExactly(null, "bytes=1000-");
    }

    @Test
    void theNextRunGoesOnWhereTheLastStopped() throws IOException {
        leavePartial(Arrays.copyOf(hub.weights(), 1234));
        assertWeightsArrive();
        assertThat(ranges()).containsExactly("bytes=1234-");
    }

    @Test
    void aServerMayIgnoreTheRange() throws IOException {
        leavePartial(Arrays.copyOf(hub.weights(), 1234));
        hub.on(Request::getsWeights, whole(hub.weights()));
        assertWeightsArrive();
        assertThat(ranges()).hasSize(1);
    }

    @Test
    void aRefusedRangeStartsOver() throws IOException {
        leavePartial(Arrays.copyOf(hub.weights(), 1234));
        hub.once(Request::getsWeights, status(416));
        assertWeightsArrive();
        assertThat(ranges()).containsExactly("bytes=1234-", null);
    }

    @ParameterizedTest
    @ValueSource(ints = {1234, 300_000, 400_000})
    void aDamagedPartialFileIsReplaced(int size) throws IOException {
        leavePartial(new byte[size]);
        assertWeightsArrive();
    }

    @Test
    void passingErrorsAreTriedAgain() {
        hub.once(request -> true, status(503));
        hub.once(Request::getsWeights, status(403));
        assertWeightsArrive();
    }

    @ParameterizedTest
    @CsvSource({"300000, wrong SHA-256", "300001, wrong size", "299999, ended early"})
    void wrongContentNeverEntersTheCache(int size, String reason) {
        hub.on(Request::getsWeights, whole(new byte[size]));
        assertThatThrownBy(this::load).isInstanceOf(UserException.class).hasMessageContainingAll(WEIGHTS, reason);
        assertThat(blob("")).doesNotExist();
    }

    @Test
    void aMirrorMayLeaveOutTheSize() {
        hub.on(
                request -> request.method().equals("HEAD") && request.path().endsWith(WEIGHTS),
                status(200, "ETag", Hashes.hex(hub.weights(), 64)));
        assertWeightsArrive();
    }

    @Test
    void threadsShareOneDownload() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(4);
        try {
            Callable<Path> get = () -> load().require(WEIGHTS);
            for (Future<Path> result : pool.invokeAll(Collections.nCopies(4, get))) {
                assertThat(result.get()).hasBinaryContent(hub.weights());
            }
        } finally {
            pool.shutdownNow();
        }
        assertThat(ranges()).hasSize(1);
    }

    @Test
    void aProcessWaitsForAnotherAndTakesOverWhenItIsKilled() throws Exception {
        hub.once(Request::getsWeights, exchange -> {
            ranged(hub.weights(), 1000).give(exchange);
            Thread.sleep(300_000);
        });
        env.put("HF_HUB_DOWNLOAD_TIMEOUT", "300");
        Process other = loadInAnotherProcess();
        ExecutorService pool = Executors.newSingleThreadExecutor();
        try {
            await().atMost(Duration.ofSeconds(40))
                    .until(() -> blob(".referent.incomplete").toFile().length() == 1000);
            Future<Path> mine = pool.submit(() -> open().require(WEIGHTS));
            await().until(() -> notes.toString().contains("Waiting for another process"));
            assertThat(mine).isNotDone();
            other.destroyForcibly();
            assertThat(mine.get()).hasBinaryContent(hub.weights());
            assertThat(ranges()).containsExactly(null, "bytes=1000-");
        } finally {
            other.destroyForcibly();
            pool.shutdownNow();
        }
    }
}
