package dev.referent.tensor;

import ai.djl.engine.EngineException;
import ai.djl.pytorch.jni.JniUtils;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds out what CUDA can do here. It asks libtorch itself, because DJL's own count of GPUs needs the CUDA toolkit,
 * which users of a libtorch download need not have.
 */
public final class Cuda {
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
            Script.named("tensor").call("reserve", bytes, "cuda").close();
            return true;
        } catch (EngineException e) {
            if (isOutOfMemory(e)) {
                return false;
            }
            throw e;
        }
    }

    /** Hands back the memory that libtorch keeps for later tensors. cuBLAS needs some, and cannot take it from there. */
    public static void releaseSpare() {
        Torch.start();
        JniUtils.emptyCudaCache();
    }

    public static boolean isOutOfMemory(RuntimeException failure) {
        String message = String.valueOf(failure.getMessage());
        return message.contains("out of memory") || message.contains("CUBLAS_STATUS_ALLOC_FAILED");
    }

    /** Why no GPU can be used, with what to do about it. */
    static Optional<String> problem() {
        if (Libtorch.namedIn(System.getenv()).isEmpty() && !Torch.engine().hasCapability("CUDA")) {
            return Optional.of("the bundled libtorch runs only on the CPU. Set " + Libtorch.VARIABLE + " to "
                    + Libtorch.WANTED + ".");
        }
        try {
            // A whole product, since a build may allocate on a GPU that it has no kernels for.
            Script.named("tensor").call("try_product", "cuda").close();
            return Optional.empty();
        } catch (EngineException e) {
            return Optional.of("CUDA did not start (" + cause(e) + "). Check nvidia-smi and CUDA_VISIBLE_DEVICES.");
        }
    }

    /** TorchScript puts a traceback before the cause, and libtorch puts advice for Python after its first sentence. */
    private static String cause(EngineException failure) {
        String message = String.valueOf(failure.getMessage());
        String marker = "Error: ";
        int start = message.indexOf(marker);
        return message.substring(start < 0 ? 0 : start + marker.length()).split("\\R|\\.\\s", 2)[0];
    }
}
