package dev.referent.model.train;

import dev.referent.model.SafetensorsFile;
import dev.referent.model.SafetensorsWriter;
import dev.referent.tensor.AdamW;
import dev.referent.tensor.Backend;
import dev.referent.tensor.Dropout;
import dev.referent.tensor.FloatFormat;
import dev.referent.tensor.Kernels;
import dev.referent.tensor.Parameters;
import dev.referent.tensor.Parameters.Slot;
import dev.referent.tensor.Tape;
import dev.referent.tensor.Taped;
import dev.referent.tensor.Tensor;
import dev.referent.tensor.Tensors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;

/** A network's weights and their optimizer, on one device. The weights are zeros until they are set. Not thread-safe. */
public final class Trainer implements AutoCloseable {
    /** The weight, its gradient, and AdamW's two averages. */
    public static final int BYTES_PER_PARAMETER = 4 * Float.BYTES;

    private final Network network;
    private final Kernels kernels;
    private final Parameters parameters;
    private final AdamW optimizer;
    private final Dropout dropout;

    /** A larger batch goes through in parts, whose gradients add up. That bounds the memory, whatever the batch. */
    private final int partTokens;

    public Trainer(Network network, Backend backend) {
        this(network, backend, backend == Backend.CUDA ? 4096 : 1536);
    }

    Trainer(Network network, Backend backend, int partTokens) {
        this.network = network;
        this.partTokens = partTokens;
        kernels = new Kernels(backend, FloatFormat.FP32);
        parameters = new Parameters(kernels, network.shapes());
        optimizer = new AdamW(kernels, parameters);
        dropout = new Dropout(kernels);
    }

    /** Starts from the pretrained weights, or from scratch. The seed draws whatever is new. */
    public void initialise(boolean scratch, long seed) {
        network.initialise(parameters, scratch, seed);
    }

    /**
     * Learns from one batch, and returns its mean loss before that.
     *
     * @param step from 1
     * @param seed decides the dropout
     */
    public double step(List<TrainingExample> batch, int step, double learningRate, long seed) {
        double loss = differentiate(batch, dropout.seeded(seed));
        update(step, learningRate);
        return loss;
    }

    /** Without dropout. {@code progress} hears how many examples are done. */
    public Score evaluate(List<TrainingExample> examples, IntConsumer progress) {
        return pass(examples, dropout.off(), false, progress);
    }

    /** Writes {@code model.safetensors}. */
    public void saveWeights(Path file) throws IOException {
        SafetensorsWriter.write(file, parameters.slots(), Map.of());
    }

    public void loadWeights(Path file) {
        load(new SafetensorsFile(file), parameters.slots());
    }

    /** Writes the weights and the optimizer's averages, with the caller's notes. */
    public void saveState(Path file, Map<String, String> notes) throws IOException {
        SafetensorsWriter.write(file, optimizer.state(), notes);
    }

    public void loadState(SafetensorsFile file) {
        load(file, optimizer.state());
    }

    @Override
    public void close() {
        dropout.close();
        optimizer.close();
        parameters.close();
    }

    Parameters parameters() {
        return parameters;
    }

    Dropout dropout() {
        return dropout;
    }

    /** The first half of a step: adds the gradients of the batch's mean loss, and returns that. */
    double differentiate(List<TrainingExample> batch, Dropout.Masks masks) {
        return pass(batch, masks, true, done -> {}).loss();
    }

    /** The second half. */
    void update(int step, double learningRate) {
        optimizer.step(step, learningRate);
    }

    private Score pass(List<TrainingExample> examples, Dropout.Masks masks, boolean learns, IntConsumer progress) {
        double asked =
                examples.stream().mapToLong(example -> example.places().length).sum();
        double loss = 0;
        long right = 0;
        int done = 0;
        for (Packed part : Packed.parts(examples, partTokens)) {
            try (Tensors owner = new Tensors();
                    Tape tape = new Tape(kernels, masks)) {
                Taped logits = network.logits(tape, kernels, parameters, part, owner);
                Tape.Losses losses = tape.crossEntropy(logits, part.targets());
                loss += losses.loss();
                right += losses.right();
                if (learns) {
                    tape.backward(logits, part.targets(), 1 / asked);
                }
            }
            done += part.examples().size();
            progress.accept(done);
        }
        return new Score(loss / asked, right / asked);
    }

    private static void load(SafetensorsFile file, List<Slot> slots) {
        for (Slot slot : slots) {
            try (Tensor values = file.read(slot.shape().name(), slot.shape().array())) {
                slot.set(values);
            }
        }
    }
}
