package dev.referent.tensor;

import ai.djl.engine.Engine;
import dev.referent.base.UserException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A CUDA build of libtorch that the user supplies: pytorch.org's archive, or the {@code torch} folder of pip. */
record Libtorch(Path libraries) {
    static final String VARIABLE = "REFERENT_LIBTORCH";
    private static final String VERSION = "2.7.1";
    static final String WANTED = "the folder of a CUDA build of libtorch " + VERSION + " (see docs/models.md)";

    /** Later versions moved the number to the second. */
    private static final List<String> VERSION_HEADERS =
            List.of("include/torch/csrc/api/include/torch/version.h", "include/torch/headeronly/version.h");

    private static final Pattern STATED_VERSION = Pattern.compile("#define TORCH_VERSION[\\s\\\\]+\"([^\"]+)\"");

    /** @throws UserException if the environment names a folder that holds anything else */
    static Optional<Libtorch> namedIn(Map<String, String> env) {
        String folder = env.getOrDefault(VARIABLE, "");
        if (folder.isBlank()) {
            return Optional.empty();
        }
        Path libraries = Stream.of(Path.of(folder, "lib"), Path.of(folder))
                .filter(candidate -> Files.exists(candidate.resolve("libtorch_cuda.so")))
                .findFirst()
                .orElseThrow(() -> refusal(folder, "has no lib/libtorch_cuda.so"));
        // DJL's bridge is built for one version. With another, a missing symbol ends the process.
        String version = VERSION_HEADERS.stream()
                .flatMap(header -> statedVersion(libraries.resolve("..").resolve(header)).stream())
                .findFirst()
                .orElse(VERSION);
        if (!version.equals(VERSION)) {
            throw refusal(folder, "holds libtorch " + version);
        }
        return Optional.of(new Libtorch(libraries.toAbsolutePath()));
    }

    /**
     * Starts DJL on this build. DJL loads every library in the folder that it is given, and some of a build's need a
     * driver or Python. So it gets a folder with one link, and that library brings in what it needs.
     */
    Engine start() {
        try {
            Path folder = Files.createTempDirectory("referent-libtorch");
            Path link = folder.resolve("libtorch.so");
            try {
                Files.createSymbolicLink(link, libraries.resolve("libtorch.so").toRealPath());
                System.setProperty("PYTORCH_LIBRARY_PATH", folder.toString());
                System.setProperty("PYTORCH_VERSION", VERSION);
                System.setProperty("PYTORCH_FLAVOR", "cu128"); // DJL's only CUDA bridge, which loads with 12.6 too
                return Engine.getEngine("PyTorch");
            } finally {
                Files.deleteIfExists(link);
                Files.delete(folder);
            }
        } catch (IOException e) {
            throw new UserException(VARIABLE + ": cannot link to " + libraries.resolve("libtorch.so") + ": " + e, e);
        }
    }

    private static Optional<String> statedVersion(Path header) {
        try {
            Matcher stated = STATED_VERSION.matcher(Files.readString(header));
            return stated.find() ? Optional.of(stated.group(1)) : Optional.empty();
        } catch (IOException e) {
            return Optional.empty(); // the libraries were copied without the headers
        }
    }

    private static UserException refusal(String folder, String fault) {
        return new UserException(VARIABLE + " is " + folder + ", which " + fault + ". Set it to " + WANTED
                + ", or unset it to use the CPU.");
    }
}
