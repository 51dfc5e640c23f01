package dev.referent.model.hub;

import java.net.http.HttpHeaders;
import java.util.List;
import java.util.Optional;

/** The last response to a request, with the headers of each redirect before it, oldest first. */
record Reply(int status, List<HttpHeaders> hops, Body body) {
    /** From the last response. */
    Optional<String> header(String name) {
        return hops.get(hops.size() - 1).firstValue(name);
    }

    /** From the first response that has it: the hub describes a file as it redirects to the file's storage. */
    Optional<String> earliest(String name) {
        return hops.stream().flatMap(hop -> hop.firstValue(name).stream()).findFirst();
    }

    boolean isRedirect() {
        return status / 100 == 3 && header("Location").isPresent();
    }

    boolean hasError(String code) {
        return header("X-Error-Code").orElse("").equals(code);
    }
}
