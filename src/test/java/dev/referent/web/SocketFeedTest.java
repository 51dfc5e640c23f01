package dev.referent.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.referent.base.Json;
import dev.referent.scoring.Report;
import dev.referent.stream.monitor.PipelineStatus;
import io.reactivex.rxjava3.core.Single;
import io.reactivex.rxjava3.schedulers.TestScheduler;
import io.reactivex.rxjava3.subjects.PublishSubject;
import io.vertx.core.Handler;
import io.vertx.core.http.ServerWebSocket;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** On a clock that only the test moves. */
class SocketFeedTest {
    private final TestScheduler clock = new TestScheduler();
    private final PublishSubject<String> changes = PublishSubject.create();
    private final List<Report> reports = new ArrayList<>();
    private final SocketFeed feed =
            new SocketFeed(Single.fromCallable(this::look).observeOn(clock), changes, () -> reports, clock);
    private int looks;

    /** The feed's side of a socket whose client reads at once. */
    private static final class Client implements InvocationHandler {
        final List<JsonNode> messages = new ArrayList<>();
        Handler<?> onClose;

        @Override
        public Object invoke(Object socket, Method method, Object[] arguments) throws Exception {
            switch (method.getName()) {
                case "closeHandler" -> onClose = (Handler<?>) arguments[0];
                case "writeTextMessage" -> messages.add(Json.MAPPER.readTree((String) arguments[0]));
                case "hashCode" -> {
                    return hashCode();
                }
                case "isClosed", "writeQueueFull" -> {
                    return false;
                }
                default -> {}
            }
            return method.getReturnType().isInstance(socket) ? socket : null;
        }

        List<String> types() {
            return messages.stream()
                    .map(message -> message.get("type").asText())
                    .toList();
        }
    }

    private PipelineStatus look() {
        looks++;
        return Views.of(List.copyOf(reports));
    }

    private Client join() {
        Client client = new Client();
        feed.join((ServerWebSocket)
                Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {ServerWebSocket.class}, client));
        clock.triggerActions();
        return client;
    }

    private void arrive(String corpus) {
        reports.add(Views.report(corpus));
        changes.onNext(corpus);
        clock.triggerActions();
    }

    private int looksInAMinute() {
        int before = looks;
        clock.advanceTimeBy(1, TimeUnit.MINUTES);
        return looks - before;
    }

    @Test
    void kafkaIsAskedOnlyWhileASocketIsOpenAndNoMoreOftenForTwo() {
        assertThat(looksInAMinute()).isZero();
        Client first = join();
        Client second = join();
        assertThat(looksInAMinute()).isEqualTo(150);
        first.onClose.handle(null);
        assertThat(looksInAMinute()).isEqualTo(150);
        second.onClose.handle(null);
        assertThat(looksInAMinute()).isZero();
    }

    @Test
    void aSocketThatOpensAfterAPauseStartsFromAFreshView() {
        join().onClose.handle(null);
        arrive("meanwhile");

        Client later = join();

        assertThat(looks).isEqualTo(2);
        assertThat(later.types()).containsExactly("snapshot");
        assertThat(later.messages.get(0).findValuesAsText("corpus")).containsExactly("meanwhile");
    }

    @Test
    void aReportGoesOutAtOnceAndThoseOfABurstWaitAtMostFiftyMilliseconds() {
        Client client = join();

        arrive("a");
        assertThat(client.types()).containsExactly("snapshot", "report");

        arrive("b");
        arrive("c");
        assertThat(client.types()).hasSize(2);
        clock.advanceTimeBy(50, TimeUnit.MILLISECONDS);
        assertThat(client.types()).containsExactly("snapshot", "report", "report", "report");
    }
}
