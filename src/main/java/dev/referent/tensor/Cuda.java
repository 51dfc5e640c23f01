package dev.referent.tensor;

import ai.djl.engine.EngineException;
import ai.djl.pytorch.jni.JniUtils;
import java.util.List;
import java.util.Optional;

/**
 * Finds out what CUDA can do here. It asks libtorch itself, because DJL's own count of GPUs needs the CUDA toolkit,
 * which users of a libtorch download need not have.
 */
public final class Cuda {
    private Cuda() {}

    /** Why a GPU that the machine has goes unused; empty if there is none, or if it can be used. */
    public static Optional<String> unusedGpu() {
        return Gpu.isPresent() ? problem() : Optional.empty();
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
        Optional<Libtorch> build = Torch.cudaBuild();
        if (build.isEmpty() && !Torch.engine().hasCapability("CUDA")) {
            return Optional.of(
                    Libtorch.installedIn(System.getenv()).isEmpty()
                            ? "the bundled libtorch runs only on the CPU. Run `referent install cuda` once."
                            : "CUDA is installed, but when this process started there was no GPU or none was asked"
                                    + " for. Check nvidia-smi, and start it again.");
        }
        try {
            // A whole product, since a build may allocate on a GPU that it has no kernels for.
            Script.named("tensor").call("try_product", "cuda").close();
            return Optional.empty();
        } catch (EngineException e) {
            List<Gpu> gpus = build.filter(Libtorch::installed).isPresent() ? Gpu.list(System.getenv()) : List.of();
            return Optional.of("CUDA did not start (" + cause(e) + "). " + advice(gpus));
        }
    }

    /** For a failure of the installed build on a machine with these cards. */
    static String advice(List<Gpu> gpus) {
        List<String> objections =
                gpus.stream().flatMap(gpu -> CudaBuild.objection(gpu).stream()).toList();
        if (objections.isEmpty()) {
            return "Check nvidia-smi and CUDA_VISIBLE_DEVICES.";
        }
        return objections.get(0)
                + (objections.size() < gpus.size() ? " Or choose another card with CUDA_VISIBLE_DEVICES." : "");
    }

    /** TorchScript puts a traceback before the cause, and libtorch puts advice for Python after its first sentence. */
    private static String cause(EngineException failure) {
        String message = String.valueOf(failure.getMessage());
        String marker = "Error: ";
        int start = message.indexOf(marker);
        return message.substring(start < 0 ? 0 : start + marker.length()).split("\\R|\\.\\s", 2)[0];
    }
}
