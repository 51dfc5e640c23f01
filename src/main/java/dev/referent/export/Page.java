package dev.referent.export;

import dev.referent.base.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/** A self-contained page, such as {@code report.html}, which keeps a place for the JSON that it draws. */
public record Page(String template) {
    private static final String OPEN = "<script id=\"report-data\" type=\"application/json\">";
    private static final String CLOSE = "</script>";
    private static final String PLACE = OPEN + "null" + CLOSE;

    public Page {
        if (!template.contains(PLACE) || template.indexOf(PLACE) != template.lastIndexOf(PLACE)) {
            throw new IllegalArgumentException("the page must hold exactly once: " + PLACE);
        }
    }

    /** {@code report.html}; empty in a build without the web pages. */
    public static Optional<Page> bundled() {
        return bundled("report/report.html");
    }

    static Optional<Page> bundled(String file) {
        try (InputStream in = Page.class.getResourceAsStream("/dev/referent/ui/" + file)) {
            return in == null
                    ? Optional.empty()
                    : Optional.of(new Page(new String(in.readAllBytes(), StandardCharsets.UTF_8)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Every opening angle bracket is escaped, so no text of the user's can end the script or open a comment in it. */
    public String render(Object report) {
        return template.replace(PLACE, OPEN + Json.text(report).replace("<", "\\u003c") + CLOSE);
    }
}
