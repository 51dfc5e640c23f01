package dev.referent.tensor;

import dev.referent.base.Variables;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** The build of libtorch that {@code referent install cuda} fetches: where it lies, and which cards it runs on. */
public final class CudaBuild {
    public static final String NAME = "libtorch " + Libtorch.VERSION + " for CUDA 12.6";
    public static final String FOLDER_VARIABLE = "REFERENT_CUDA_DIR";

    /**
     * libtorch_cuda.so names its targets: sm_50, 60, 70, 75, 80, 86 and 90. Each also runs on the later cards of its
     * major number, and there is no PTX that a newer card could compile.
     */
    public static final String CARDS = "compute capability 5.0 to 9.0 (Maxwell to Hopper, as the T4, A100, RTX 4090 and"
            + " H100; not Blackwell, as the B200 and RTX 5090)";

    /** The first that runs programs built with any CUDA 12. */
    public static final int OLDEST_DRIVER = 525;

    private static final double OLDEST_CARD = 5;
    private static final double FIRST_CARD_TOO_NEW = 10;

    private CudaBuild() {}

    /** Exists only once the build is whole. */
    public static Path folder(Map<String, String> env) {
        return Variables.first(env, FOLDER_VARIABLE)
                .map(value -> Variables.path(value, env))
                .orElseGet(() -> Variables.userCache(env).resolve("referent"))
                .resolve("libtorch-" + Libtorch.VERSION + "-cu126")
                .toAbsolutePath();
    }

    /** Why the build cannot run on this card, and what to do about it. */
    public static Optional<String> objection(Gpu gpu) {
        double capability = gpu.capability().orElse(OLDEST_CARD);
        if (capability < OLDEST_CARD || capability >= FIRST_CARD_TOO_NEW) {
            String advice = capability < OLDEST_CARD
                    ? "Use a newer card, or the CPU."
                    : "For this card, set " + Libtorch.VARIABLE + " to pytorch.org's libtorch " + Libtorch.VERSION
                            + " for CUDA 12.8.";
            return Optional.of(gpu.name() + " has compute capability " + capability + ", and " + NAME + " runs on "
                    + CARDS + ". " + advice);
        }
        if (gpu.driver() < OLDEST_DRIVER) {
            return Optional.of("NVIDIA's driver here is version " + gpu.driver() + ", and " + NAME + " needs "
                    + OLDEST_DRIVER + " or newer. Update the driver.");
        }
        return Optional.empty();
    }
}
