package dev.referent.stream.kafka;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.Properties;

/** The files of the {@code kafka/} folder, which the build puts on the class path. */
public final class Definitions {
    private Definitions() {}

    public static byte[] bytes(String file) {
        try (InputStream in = Definitions.class.getResourceAsStream("/dev/referent/kafka/" + file)) {
            return Objects.requireNonNull(in, file).readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Properties properties(String file) {
        Properties properties = new Properties();
        try {
            properties.load(new ByteArrayInputStream(bytes(file)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return properties;
    }
}
