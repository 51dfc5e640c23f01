package dev.referent.web;

import io.vertx.core.Handler;
import io.vertx.core.net.HostAndPort;
import io.vertx.ext.web.RoutingContext;
import java.util.Locale;
import java.util.Set;

/**
 * Keeps other web sites out. Listening on loopback is not enough: any page that the user has open may post to it or
 * open its socket, and a page may point its own host name at it.
 */
final class LocalOnly implements Handler<RoutingContext> {
    private static final Set<String> HOSTS = Set.of("localhost", "127.0.0.1", "[::1]");

    /** Observable Plot writes styles into its charts. The map's worker is a script of the dashboard's own. */
    private static final String POLICY = "default-src 'none'; script-src 'self'; worker-src 'self'; connect-src 'self';"
            + " style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; form-action 'self';"
            + " frame-ancestors 'none'";

    @Override
    public void handle(RoutingContext context) {
        context.response().putHeader("Content-Security-Policy", POLICY).putHeader("X-Content-Type-Options", "nosniff");
        HostAndPort host = context.request().authority();
        String origin = context.request().getHeader("Origin");
        if (host != null && !HOSTS.contains(host.host().toLowerCase(Locale.ROOT))) {
            Answers.error(context, 403, "Referent answers only under the names localhost and 127.0.0.1.");
        } else if (origin != null
                && !origin.equalsIgnoreCase("http://" + context.request().getHeader("Host"))) {
            Answers.error(context, 403, "Pages of other sites may not call referent.");
        } else {
            context.next();
        }
    }
}
