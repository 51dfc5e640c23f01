package dev.referent.cli;

import dev.referent.model.Compute;
import dev.referent.model.Precision;
import dev.referent.tensor.DeviceChoice;
import picocli.CommandLine.Option;

/** Where and how precisely a command runs its models. */
final class ComputeOptions {
    @Option(
            names = "--precision",
            paramLabel = "fp32|bf16|int8",
            description = "Of inference. int8 is the fastest on x86 processors, and bf16 on GPUs. Default: fp32.")
    private Precision precision = Precision.FP32;

    @Option(
            names = "--device",
            paramLabel = "auto|cpu|cuda",
            description = "Default: auto, which takes CUDA if it can.")
    private DeviceChoice device = DeviceChoice.AUTO;

    Compute compute() {
        return new Compute(device, precision);
    }
}
