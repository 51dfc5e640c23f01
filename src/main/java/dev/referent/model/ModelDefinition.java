package dev.referent.model;

import dev.referent.model.hub.ModelFiles;

/** A model's files with their {@code config.json}, read and checked once. No weight has been touched. */
record ModelDefinition(ModelFiles files, ModelConfig config, Architecture architecture) {
    static ModelDefinition of(ModelFiles files) {
        ModelConfig config = new ModelConfig(files);
        return new ModelDefinition(files, config, Architecture.of(config));
    }

    ModelCheckpoint storedWeights() {
        return new ModelCheckpoint(files, architecture.prefix());
    }
}
