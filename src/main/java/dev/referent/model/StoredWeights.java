package dev.referent.model;

import dev.referent.base.UserException;
import dev.referent.model.hub.ModelFiles;
import dev.referent.tensor.Tensor;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** A model's tensors by name, in one safetensors file or in shards. A shard is fetched only when it is needed. */
final class StoredWeights implements ModelCheckpoint.Source {
    private static final String SINGLE = "model.safetensors";
    private static final String INDEX = "model.safetensors.index.json";

    private final ModelFiles files;
    private final String prefix;
    private final Map<String, String> shardOfTensor = new HashMap<>();
    private final Map<String, SafetensorsFile> shards = new HashMap<>();

    /** {@code prefix} stands before every name if the model was saved with a task head. */
    StoredWeights(ModelFiles files, String prefix) {
        this.files = files;
        this.prefix = prefix;
        if (files.find(SINGLE).isPresent()) {
            shard(SINGLE).names().forEach(name -> shardOfTensor.put(name, SINGLE));
            return;
        }
        Optional<Path> index = files.find(INDEX);
        if (index.isEmpty()) {
            throw new UserException(files.name() + " has no " + SINGLE + " or " + INDEX
                    + ". If its weights are in pytorch_model.bin, load it in transformers, call save_pretrained, and"
                    + " pass that folder to --model.");
        }
        DamagedFiles.readObject(index.get())
                .path("weight_map")
                .forEachEntry((name, shard) -> shardOfTensor.put(name, shard.asText()));
    }

    @Override
    public boolean has(String name) {
        return shardOfTensor.containsKey(name) || shardOfTensor.containsKey(prefix + name);
    }

    @Override
    public Tensor read(String name, long... shape) {
        String stored = shardOfTensor.containsKey(name) ? name : prefix + name;
        String shard = shardOfTensor.get(stored);
        if (shard == null) {
            throw new UserException(files.name() + " has no weight " + name
                    + ", which its config.json implies. Take the weights and config.json from the same model.");
        }
        return shard(shard).read(stored, shape);
    }

    private SafetensorsFile shard(String name) {
        return shards.computeIfAbsent(name, file -> new SafetensorsFile(files.require(file)));
    }
}
