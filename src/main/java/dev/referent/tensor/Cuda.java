package dev.referent.tensor;

import ai.djl.engine.EngineException;
import dev.referent.corpus.UserException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds out what CUDA can do here. It asks libtorch itself, because DJL's own count of GPUs needs the CUDA toolkit,
 * which users of a libtorch download need not have.
 */
public final class Cuda {
    private static final String VARIABLE = "REFERENT_LIBTORCH";
    private static final String LIBRARY = "libtorch_cuda.so";

    private Cuda() {}

    /** Why a GPU that the machine has goes unused; empty if there is none, or if it can be used. */
    public static Optional<String> unusedGpu() {
        boolean present = Stream.of("/dev/nvidiactl", "/usr/lib/wsl/lib/libcuda.so")
                .anyMatch(file -> Files.exists(Path.of(file)));
        return present ? problem() : Optional.empty();
    }

    /** Whether the GPU has this much memory free. libtorch keeps it for the tensors that follow. */
    public static boolean hasRoom(long bytes) {
        try {
            reserve(bytes);
            return true;
        } catch (EngineException e) {
            if (isOutOfMemory(e)) {
                return false;
            }
            throw e;
        }
    }

    public static boolean isOutOfMemory(RuntimeException failure) {
        String message = String.valueOf(failure.getMessage());
        return message.contains("out of memory") || message.contains("CUBLAS_STATUS_ALLOC_FAILED");
    }

    /** Why no GPU can be used, with what to do about it. */
    static Optional<String> problem() {
        if (!Torch.engine().hasCapability("CUDA")) {
            return Optional.of("the bundled libtorch runs only on the CPU. Set " + VARIABLE
                    + " to the folder of libtorch 2.7.1 for CUDA 12.8 (see docs/models.md).");
        }
        try {
            reserve(1);
            return Optional.empty();
        } catch (EngineException e) {
            return Optional.of("CUDA did not start (" + cause(e) + "). Check nvidia-smi and CUDA_VISIBLE_DEVICES.");
        }
    }

    /** Points DJL at the user's libtorch, if the environment names one. Counts only before the engine starts. */
    static void chooseLibtorch(Map<String, String> env) {
        String folder = env.getOrDefault(VARIABLE, "");
        if (folder.isBlank()) {
            return;
        }
        Path libraries = Stream.of(Path.of(folder, "lib"), Path.of(folder))
                .filter(candidate -> Files.exists(candidate.resolve(LIBRARY)))
                .findFirst()
                .orElseThrow(() -> new UserException(VARIABLE + " is " + folder + ", which has no lib/" + LIBRARY
                        + ". Set it to the folder of libtorch 2.7.1 for CUDA 12.8, or unset it to use the CPU."));
        System.setProperty("PYTORCH_LIBRARY_PATH", libraries.toAbsolutePath().toString());
        System.setProperty("PYTORCH_VERSION", "2.7.1");
        System.setProperty("PYTORCH_FLAVOR", "cu128");
    }

    private static void reserve(long bytes) {
        Script.named("tensor").call("reserve", bytes, "cuda").close();
    }

    /** TorchScript puts a traceback before the cause. */
    private static String cause(EngineException failure) {
        String message = String.valueOf(failure.getMessage());
        String marker = "Error: ";
        int start = message.indexOf(marker);
        return message.substring(start < 0 ? 0 : start + marker.length())
                .lines()
                .findFirst()
                .orElse("");
    }
}
