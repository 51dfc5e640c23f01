package dev.referent.model.hub;

import java.util.OptionalLong;

/** What the hub says of a file. The etag names its blob in the cache; some mirrors give no size. */
record RemoteFile(String commit, String name, String etag, OptionalLong size) {
    /** A large file's etag is the SHA-256 of its content. */
    boolean hasChecksum() {
        return etag.matches("[0-9a-f]{64}");
    }
}
