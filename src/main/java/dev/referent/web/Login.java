package dev.referent.web;

import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.BodyHandler;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** Asks every request for the token. A browser cannot put a header on a socket or a link, so it gets a cookie. */
record Login(Token token) {
    private static final String BEARER = "Bearer ";
    private static final int FORM_BYTES = 4096;
    private static final long COOKIE_SECONDS = 30 * 86_400L;
    private static final String PAGE = page();

    /** Guards the routes that are mounted after it. */
    void mount(Router router) {
        router.post("/login")
                .handler(BodyHandler.create(false).setBodyLimit(FORM_BYTES))
                .handler(this::logIn);
        router.route().handler(this::guard);
    }

    private void guard(RoutingContext context) {
        HttpServerRequest request = context.request();
        if (isKnown(request)) {
            context.next();
            return;
        }
        context.response().putHeader("WWW-Authenticate", "Bearer");
        if (request.method().equals(HttpMethod.GET) && "/".equals(context.normalizedPath())) {
            showForm(context, PAGE);
        } else {
            Responses.error(
                    context,
                    401,
                    "The token is missing or wrong. Set " + Token.VARIABLE
                            + ", send it as Authorization: Bearer, or reload the page to log in.");
        }
    }

    private boolean isKnown(HttpServerRequest request) {
        String header = request.getHeader("Authorization");
        Cookie cookie = request.getCookie(token.cookieName());
        return (header != null
                        && header.regionMatches(true, 0, BEARER, 0, BEARER.length())
                        && token.is(header.substring(BEARER.length()).strip()))
                || (cookie != null && token.isCookie(cookie.getValue()));
    }

    private void logIn(RoutingContext context) {
        if (!token.is(Objects.toString(context.request().getFormAttribute("token"), "")
                .strip())) {
            showForm(context, PAGE.replace(" hidden>", ">"));
            return;
        }
        context.response()
                .addCookie(Cookie.cookie(token.cookieName(), token.cookie())
                        .setPath("/")
                        .setHttpOnly(true)
                        .setSameSite(CookieSameSite.LAX)
                        .setMaxAge(COOKIE_SECONDS)
                        .setSecure(String.valueOf(context.request().getHeader("Origin"))
                                .startsWith("https:")))
                .setStatusCode(303)
                .putHeader("Location", "/")
                .end();
    }

    private static void showForm(RoutingContext context, String page) {
        context.response()
                .setStatusCode(401)
                .putHeader("Content-Type", "text/html; charset=utf-8")
                .putHeader("Cache-Control", "no-store")
                .end(page);
    }

    private static String page() {
        try (InputStream in = Objects.requireNonNull(Login.class.getResourceAsStream("login.html"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
