package dev.referent.model.hub;

import dev.referent.base.UserException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;

/** The hub's protocol for one model: HEAD and GET on {@code /NAME/resolve/REVISION/FILE}. Each call is one try. */
final class HubRepository {
    private static final String COMMIT = "X-Repo-Commit";
    private static final String LINKED_ETAG = "X-Linked-Etag";
    private static final String LINKED_SIZE = "X-Linked-Size";

    /** A file, or its absence. Only the hub's own word on that is {@code lasting}: a mirror may just lack a copy. */
    record Lookup(Optional<RemoteFile> file, boolean lasting) {}

    private final String model;
    private final HubSettings settings;
    private final Failures failures;
    private final Http http;

    HubRepository(String model, HubSettings settings, Failures failures) {
        this.model = model;
        this.settings = settings;
        this.failures = failures;
        this.http = new Http(settings);
    }

    /** Where the main branch is now. */
    String currentCommit(Duration limit) throws TransferException, InterruptedException {
        Reply reply = http.head(
                uri("main", "config.json"), limit, r -> r.header(COMMIT).isPresent());
        if (reply.hasError("EntryNotFound")) {
            throw failures.noSuchFile("config.json");
        }
        check(reply);
        return reply.earliest(COMMIT).filter(HubNames::isCommit).orElseThrow(() -> failures.notAHub("no valid commit"));
    }

    Lookup lookUp(String commit, String file, Duration limit) throws TransferException, InterruptedException {
        Reply reply = http.head(
                uri(commit, file),
                limit,
                r -> r.header(LINKED_ETAG).isPresent() && r.header(LINKED_SIZE).isPresent());
        if (reply.status() == 404 && (reply.hasError("EntryNotFound") || reply.hasError(""))) {
            return new Lookup(Optional.empty(), reply.hasError("EntryNotFound"));
        }
        check(reply);
        checkCommit(reply, commit);
        String etag = reply.earliest(LINKED_ETAG)
                .or(() -> reply.header("ETag"))
                .map(value -> value.replaceAll("^(W/)?\"|\"$", ""))
                .filter(HubNames::isEtag)
                .orElseThrow(() -> failures.notAHub("no valid etag for " + file));
        OptionalLong size = reply.earliest(LINKED_SIZE).or(() -> reply.header("Content-Length")).stream()
                .filter(value -> value.matches("\\d{1,18}"))
                .mapToLong(Long::parseLong)
                .findFirst();
        return new Lookup(Optional.of(new RemoteFile(commit, file, etag, size)), true);
    }

    /** Starts at the hub every time, since the signed address that it redirects to expires. May answer 416. */
    Reply read(RemoteFile file, long offset) throws TransferException, InterruptedException {
        Reply reply = http.get(uri(file.commit(), file.name()), offset);
        try {
            if (reply.status() != 416) {
                checkStorage(reply);
                check(reply);
                checkCommit(reply, file.commit());
            }
            return reply;
        } catch (TransferException | UserException e) {
            reply.body().cancel();
            throw e;
        }
    }

    private static void checkStorage(Reply reply) throws TransferException {
        if (reply.status() >= 400 && reply.hops().size() > 1 && reply.hasError("")) {
            throw new TransferException("the file's storage answered HTTP " + reply.status());
        }
    }

    private void check(Reply reply) throws TransferException {
        int status = reply.status();
        if (status == 200 || status == 206 || reply.isRedirect()) {
            return;
        }
        if (reply.hasError("GatedRepo")) {
            throw failures.gated();
        }
        if (status == 401 && reply.header("X-Error-Message").orElse("").startsWith("Invalid credentials")) {
            throw failures.badToken();
        }
        if (status == 401 || status == 403 || status == 404) {
            throw failures.notServed(status);
        }
        throw new TransferException(status == 407 ? "the proxy wants a valid user and password" : "HTTP " + status);
    }

    private void checkCommit(Reply reply, String commit) {
        if (!reply.earliest(COMMIT).orElse(commit).equals(commit)) {
            throw failures.notAHub("a file of another commit than " + commit);
        }
    }

    private URI uri(String revision, String file) {
        String path = URLEncoder.encode(file, StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("%2F", "/");
        return URI.create(settings.endpoint() + "/" + model + "/resolve/" + revision + "/" + path);
    }
}
