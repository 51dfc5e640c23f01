package dev.referent.base;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;

/** Reads settings from environment variables, which the caller passes in so that tests can set them. */
public final class Variables {
    private Variables() {}

    /** The first of these variables that is set and not blank. */
    public static Optional<String> first(Map<String, String> env, String... names) {
        return Arrays.stream(names)
                .map(name -> env.getOrDefault(name, "").strip())
                .filter(value -> !value.isEmpty())
                .findFirst();
    }

    /** Expands a leading {@code ~}, which shells leave alone in {@code --model=~/x} and in env files. */
    public static Path path(String path, Map<String, String> env) {
        return path.equals("~") || path.startsWith("~/")
                ? Path.of(first(env, "HOME").orElse(System.getProperty("user.home")), path.substring(1))
                : Path.of(path);
    }

    /** The folder in which the user's programs keep their caches. */
    public static Path userCache(Map<String, String> env) {
        return path(first(env, "XDG_CACHE_HOME").orElse("~/.cache"), env);
    }
}
