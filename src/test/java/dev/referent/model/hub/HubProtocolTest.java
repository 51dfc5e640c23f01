package dev.referent.model.hub;

import static dev.referent.model.hub.MockHub.WEIGHTS;
import static dev.referent.model.hub.MockHub.status;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.referent.base.download.Http;
import dev.referent.base.download.TransferException;
import dev.referent.model.hub.MockHub.Request;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HubProtocolTest extends HubFixture {
    @Test
    void aLegacyNameFollowsItsRedirectAndKeepsItsOwnCache() {
        ModelFiles files = ModelFiles.open("tiny", env, this);
        assertThat(files.name()).isEqualTo("tiny");
        assertThat(files.require(WEIGHTS))
                .startsWithRaw(home.resolve("hub/models--tiny"))
                .hasBinaryContent(hub.weights());
    }

    @Test
    void theTokenGoesToTheHubAndNotToItsStorage() throws IOException {
        Files.writeString(home.resolve("token"), "hf_secret\n");
        load();
        assertThat(hub.requests)
                .anyMatch(Request::atStorage)
                .allSatisfy(request -> assertThat(request.headers().getFirst("Authorization"))
                        .isEqualTo(request.atStorage() ? null : "Bearer hf_secret"));
    }

    @Test
    void requestsGoThroughTheProxyWithItsPassword() {
        try (var proxy = new MockHub()) {
            env.put("HTTP_PROXY", proxy.address().replace("//", "//me:p%40ss@"));
            open();
            assertThat(hub.requests).isEmpty();
            assertThat(proxy.requests)
                    .isNotEmpty()
                    .allMatch(request ->
                            "Basic bWU6cEBzcw==".equals(request.headers().getFirst("Proxy-Authorization")));
        }
    }

    @Test
    void anHttpsTunnelGetsTheProxyPasswordAndNotTheToken() throws IOException {
        try (var proxy = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            proxy.setSoTimeout(40_000);
            env.put("HF_ENDPOINT", hub.address().replace("http:", "https:"));
            env.put("HF_TOKEN", "hf_secret");
            env.put("HTTPS_PROXY", "me:p%40ss@127.0.0.1:" + proxy.getLocalPort());
            Process other = loadInAnotherProcess();
            try (var socket = proxy.accept();
                    var in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8))) {
                assertThat(in.lines().takeWhile(line -> !line.isEmpty()).toList())
                        .contains("Proxy-Authorization: Basic bWU6cEBzcw==")
                        .noneMatch(line -> line.contains("hf_secret"));
            } finally {
                other.destroyForcibly();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://127.0.0.1/x", "file:///x", "not an address"})
    void aRedirectMayNotLeaveHttps(String location) {
        assertThatThrownBy(() -> Http.redirected(HttpUrl.get("https://127.0.0.1/"), location))
                .isInstanceOf(TransferException.class);
    }

    @Test
    void aRedirectOutOfHttpIsRefused() {
        hub.on(request -> true, status(302, "Location", "file:///x"));
        assertThatThrownBy(this::open).hasMessageContaining("a redirect to an unsafe address");
    }

    @ParameterizedTest
    @CsvSource({"http, the proxy wants a valid user and password", "https, the proxy refused"})
    void aProxyThatRefusesIsNamed(String scheme, String reason) {
        try (var proxy = new MockHub()) {
            proxy.on(request -> true, status(407, "Proxy-Authenticate", "Basic realm=\"x\""));
            env.put("HF_ENDPOINT", hub.address().replace("http", scheme));
            env.put(scheme + "_proxy", proxy.address().replace("//", "//me:secret@"));
            assertThatThrownBy(this::open).hasMessageContaining(reason).hasMessageNotContaining("secret");
        }
    }

    @Test
    void storageThatLacksAFileDoesNotMakeItAbsent() {
        hub.on(request -> request.path().endsWith("lost"), status(404));
        hub.on(request -> request.path().endsWith("vocab.txt"), status(302, "Location", "/lost", "X-Linked-Etag", "a"));
        assertThatThrownBy(() -> open().find("vocab.txt")).hasMessageContaining("storage answered HTTP 404");
    }

    @Test
    void aRedirectLoopEnds() {
        hub.on(request -> true, status(302, "Location", "again"));
        assertThatThrownBy(this::open).hasMessageContaining("too many redirects");
    }

    @ParameterizedTest
    @CsvSource({
        "../../escaped, abc, no valid commit",
        "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, ../../escaped, no valid etag"
    })
    void aServerCannotNameAPathOutsideTheCache(String commit, String etag, String message) {
        hub.on(request -> true, status(200, "X-Repo-Commit", commit, "ETag", etag));
        assertThatThrownBy(this::open)
                .isInstanceOf(HubUnavailableException.class)
                .hasMessageContaining(message);
        assertThat(home).isEmptyDirectory();
    }

    @Test
    void aCheckpointCannotNameAPathOutsideTheCache() {
        assertThatThrownBy(() -> open().find("../../refs/main")).hasMessageContaining("not a plain path");
    }

    @Test
    void aFileOfAnotherCommitIsRefused() {
        ModelFiles files = open();
        hub.commit = "b".repeat(40);
        assertThatThrownBy(() -> files.require(WEIGHTS)).hasMessageContaining("another commit");
    }
}
