package dev.referent.web;

import dev.referent.base.Hashes;
import dev.referent.base.UserException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** The secret that every client and process of one installation shares. It never prints itself. */
public final class Token {
    public static final String VARIABLE = "REFERENT_TOKEN";

    private static final int LEAST_LENGTH = 16;
    private static final int MOST_LENGTH = 1024;

    private final String secret;

    private Token(String secret) {
        this.secret = secret;
    }

    /** From the file or else the variable's value; null without either. */
    public static @Nullable Token find(@Nullable Path file, @Nullable String variable) {
        if (file == null) {
            return variable == null || variable.isBlank() ? null : of(variable, VARIABLE);
        }
        try {
            return of(
                    new String(Files.readAllBytes(file), StandardCharsets.UTF_8).replace("\uFEFF", ""),
                    file.toString());
        } catch (IOException e) {
            throw UserException.ofFile("read", file, e);
        }
    }

    private static Token of(String text, String source) {
        String secret = text.strip();
        if (!secret.matches("[!-~]{" + LEAST_LENGTH + "," + MOST_LENGTH + "}")) {
            throw new UserException("The token in " + source + " must be " + LEAST_LENGTH + " to " + MOST_LENGTH
                    + " ASCII characters, without spaces. Make one with: openssl rand -hex 24");
        }
        return new Token(secret);
    }

    /** The value of an Authorization header. */
    public String bearer() {
        return "Bearer " + secret;
    }

    boolean is(String given) {
        return same(secret, given);
    }

    /** A browser keeps this in place of the token. */
    String cookie() {
        return derive("cookie", 64);
    }

    /** Cookies ignore ports, so two services on one host need two names. */
    String cookieName() {
        return "referent-" + derive("name", 4);
    }

    boolean isCookie(String given) {
        return same(cookie(), given);
    }

    private String derive(String purpose, int digits) {
        return Hashes.hex((purpose + " " + secret).getBytes(StandardCharsets.UTF_8), digits);
    }

    /** The time that it takes does not depend on where they differ. */
    private static boolean same(String expected, String given) {
        return MessageDigest.isEqual(given.getBytes(StandardCharsets.UTF_8), expected.getBytes(StandardCharsets.UTF_8));
    }
}
