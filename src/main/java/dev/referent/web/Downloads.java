package dev.referent.web;

import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;

/** Answers that a browser saves as a file. */
final class Downloads {
    /** In code points. At four bytes each, a name with its ending stays under the 255 that file systems allow. */
    private static final int NAME_LENGTH = 55;

    private Downloads() {}

    /** The file is named after the corpus, less whatever is not a letter or a digit. */
    static HttpServerResponse begin(RoutingContext context, String ending, String contentType) {
        String plain = context.pathParam("name")
                .replaceAll("[^\\p{L}\\p{M}\\p{N}_]+", "-")
                .replaceAll("^-|-$", "")
                .replaceFirst("^(.{" + NAME_LENGTH + "}).+", "$1");
        String name = (plain.isEmpty() ? "corpus" : plain) + ending;
        return context.response()
                .putHeader("Content-Type", contentType + "; charset=utf-8")
                .putHeader("Cache-Control", "no-store")
                .putHeader(
                        "Content-Disposition",
                        "attachment; filename=\"" + name.replaceAll("[^\\w.-]", "_") + "\"; filename*=UTF-8''"
                                + URLEncoder.encode(name, StandardCharsets.UTF_8));
    }
}
