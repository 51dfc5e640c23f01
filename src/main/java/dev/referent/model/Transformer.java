package dev.referent.model;

import dev.referent.corpus.Progress;
import dev.referent.tensor.Kernels;
import dev.referent.tensor.Kernels.Norm;
import dev.referent.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A model up to the highest layer that is wanted. It has no state, so batches may pass through side by side. */
final class Transformer {
    private final Kernels kernels;
    private final List<Integer> layers;
    private final Embedding embedding;
    private final List<Block> blocks = new ArrayList<>();

    /** Belongs to the model's last layer, so a run that stops earlier has none. */
    private final @Nullable Norm finalNorm;

    /** Loads what {@code layers}, in ascending order, need. The tensors stay the property of {@code weights}. */
    Transformer(Architecture architecture, Weights weights, Kernels kernels, List<Integer> layers, Progress progress) {
        this.kernels = kernels;
        this.layers = layers;
        int depth = layers.get(layers.size() - 1);
        embedding = architecture.embedding(weights);
        for (int i = 0; i < depth; i++) {
            blocks.add(architecture.block(weights, i));
            progress.update("Loading the model", i + 1, depth, Progress.Unit.ITEMS);
        }
        finalNorm = depth == architecture.sizes().blocks() ? architecture.finalNorm(weights) : null;
    }

    /** For each wanted layer, the states of the batch's mention rows: [mention rows, width], perhaps with padding. */
    List<float[]> mentionStates(Batch batch) {
        List<float[]> wanted = new ArrayList<>();
        Tensor states = embedding.apply(kernels, batch);
        try {
            if (blocks.isEmpty()) {
                return List.of(atMentions(states, batch));
            }
            for (int layer = 0; layer < blocks.size(); layer++) {
                if (layers.contains(layer)) {
                    wanted.add(atMentions(states, batch));
                }
                Block block = blocks.get(layer);
                try (Tensor input = states) {
                    states = layer + 1 < blocks.size()
                            ? block.apply(kernels, input, batch)
                            : block.applyAtMentions(kernels, input, batch);
                }
            }
            wanted.add(finished(states));
            return wanted;
        } finally {
            states.close();
        }
    }

    private float[] atMentions(Tensor states, Batch batch) {
        try (Tensor rows = kernels.rows(states, batch.mentionRows())) {
            return rows.floats();
        }
    }

    private float[] finished(Tensor states) {
        if (finalNorm == null) {
            return states.floats();
        }
        try (Tensor normed = kernels.norm(states, finalNorm)) {
            return normed.floats();
        }
    }
}
