package dev.referent.entityuse.finetune;

import com.sun.management.OperatingSystemMXBean;
import dev.referent.base.UserException;
import dev.referent.model.train.Network;
import dev.referent.model.train.Trainer;
import dev.referent.model.train.TrainingExample;
import dev.referent.tensor.Backend;
import dev.referent.tensor.Cuda;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** The time, memory and disk that training takes, worked out before it starts. */
record TrainingCost(Network network, Backend backend) {
    /** The share of a step that its products take. The rest is norms, activations, attention and allocation. */
    private static final double IN_PRODUCTS = 0.75;

    /** AdamW waits for memory. For each parameter, it takes as long as this many operations of a product. */
    private static final double OPTIMIZER_OPERATIONS = 400;

    private static final double WRITTEN_BYTES_A_SECOND = 400e6;

    /** For the JVM and the activations of one part of a batch. */
    private static final long WORKING_BYTES = 2_000_000_000;

    /** Of one seed that does not stop early, on a device that does {@code speed} operations a second in products. */
    double seconds(TokenizedSplits data, Schedule schedule, int epochs, double speed) {
        double products = 3 * epochs * operations(data.train())
                + schedule.evaluations() * operations(data.validation())
                + operations(data.test());
        double optimizer = OPTIMIZER_OPERATIONS * schedule.steps() * network.parameterCount();
        double written = (4.0 * schedule.evaluations() + 1) * weightBytes();
        return (products / IN_PRODUCTS + optimizer) / speed + written / WRITTEN_BYTES_A_SECOND;
    }

    void requireMemory() {
        long needed = network.parameterCount() * Trainer.BYTES_PER_PARAMETER + WORKING_BYTES;
        boolean fits = backend == Backend.CUDA
                ? Cuda.hasRoom(needed)
                : needed
                        <= ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class)
                                .getTotalMemorySize();
        if (!fits) {
            throw new UserException("Training this model takes about " + gigabytes(needed) + " of memory, and "
                    + (backend == Backend.CUDA
                            ? "the GPU has less free. Pass --device cpu, or choose"
                            : "this machine has less. Choose")
                    + " a smaller model.");
        }
    }

    /** Each finished seed keeps its weights. The one at work has two states and two best weights while it saves. */
    void requireDisk(Path folder, int seeds) throws IOException {
        long needed = (seeds + 7L) * weightBytes();
        long free = Files.getFileStore(folder).getUsableSpace();
        if (needed > free) {
            throw new UserException("The models and their saved states take up to " + gigabytes(needed) + ", and "
                    + folder + " has " + gigabytes(free) + " free. Make room, or pass another --out or fewer --seeds.");
        }
    }

    private long weightBytes() {
        return network.parameterCount() * Float.BYTES;
    }

    private double operations(List<TrainingExample> examples) {
        return examples.stream().mapToDouble(network::operations).sum();
    }

    private static String gigabytes(long bytes) {
        return String.format(Locale.ROOT, "%.1f GB", bytes / 1e9);
    }
}
