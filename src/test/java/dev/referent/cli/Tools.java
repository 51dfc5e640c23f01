package dev.referent.cli;

import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/** Programs on the PATH. */
final class Tools {
    private Tools() {}

    /** Without it the test is skipped aloud, except in CI, where it fails. */
    static Path require(String who, String... names) {
        return find(names).orElseGet(() -> {
            String message = who + " needs " + names[0] + " on the PATH.";
            if (Boolean.parseBoolean(System.getenv("CI"))) {
                fail(message);
            }
            System.err.println("\n*** SKIPPED: " + message + "\n");
            return abort(message);
        });
    }

    static Optional<Path> find(String... names) {
        return Arrays.stream(names)
                .flatMap(name -> Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                        .map(folder -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst();
    }
}
