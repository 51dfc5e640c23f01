package dev.referent.model.hub;

import java.util.Optional;

/** What the hub says of a file. The etag names its blob in the cache; some mirrors give no size. */
record RemoteFile(String commit, String name, String etag, Optional<Long> size) {
    /** A large file's etag is the SHA-256 of its content. */
    Optional<String> sha256() {
        return Optional.of(etag).filter(value -> value.matches("[0-9a-f]{64}"));
    }
}
