package dev.referent.model;

import dev.referent.model.hub.ModelFiles;
import dev.referent.tensor.Tensor;

/** A model's tensors by name: those of its files, or random ones. */
public final class ModelCheckpoint {
    /** Where the tensors come from. */
    interface Source {
        boolean has(String name);

        Tensor read(String name, long... shape);
    }

    private final Source source;

    /** {@code prefix} stands before every name if the model was saved with a task head. */
    ModelCheckpoint(ModelFiles files, String prefix) {
        this(new StoredWeights(files, prefix));
    }

    private ModelCheckpoint(Source source) {
        this.source = source;
    }

    /** An untrained model. Any name can be read, and a tensor depends only on the seed, its name and its shape. */
    static ModelCheckpoint random(ModelConfig config, long seed) {
        return new ModelCheckpoint(new RandomWeights(config, seed));
    }

    /** Whether a file holds that tensor. */
    public boolean has(String name) {
        return source.has(name);
    }

    /** The tensor as it is stored, which the caller owns. It must have the given shape. */
    public Tensor read(String name, long... shape) {
        return source.read(name, shape);
    }
}
