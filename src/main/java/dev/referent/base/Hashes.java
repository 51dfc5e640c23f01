package dev.referent.base;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** SHA-256, for ids, seeds and provenance. */
public final class Hashes {
    private Hashes() {}

    public static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JVM has SHA-256", e);
        }
    }

    /** The first {@code digits} hexadecimal digits of the hash. */
    public static String hex(byte[] bytes, int digits) {
        return HexFormat.of().formatHex(sha256().digest(bytes)).substring(0, digits);
    }

    /** The first 64 bits of the hash of the text's UTF-8. */
    public static long seed(String text) {
        return ByteBuffer.wrap(sha256().digest(text.getBytes(StandardCharsets.UTF_8)))
                .getLong();
    }
}
