package dev.referent.model;

import dev.referent.tensor.Kernels;
import dev.referent.tensor.SelfAttention;
import dev.referent.tensor.Tensor;
import dev.referent.tensor.Tensors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/** Sentences laid end to end, a token in each row, to pass through a model together. */
final class TokenBatch {
    private final List<Tokenized> sentences;
    private final int[] firstRows;
    private final TokenRows rows;

    /** Every sentence must have a mention. They are quickest longest first. */
    TokenBatch(List<Tokenized> sentences) {
        this.sentences = sentences;
        firstRows = new int[sentences.size()];
        long[] ids = new long[sentences.stream().mapToInt(Tokenized::tokens).sum()];
        long[] positions = new long[ids.length];
        LongStream.Builder wanted = LongStream.builder();
        int row = 0;
        for (int s = 0; s < firstRows.length; s++) {
            Tokenized sentence = sentences.get(s);
            firstRows[s] = row;
            for (int m = 0; m < sentence.mentions(); m++) {
                for (int token : sentence.tokensOf(m)) {
                    wanted.add((long) row + token);
                }
            }
            for (int position = 0; position < sentence.tokens(); position++, row++) {
                ids[row] = sentence.ids()[position];
                positions[row] = position;
            }
        }
        rows = new TokenRows(ids, positions, wanted.build().sorted().distinct().toArray());
    }

    /** Each sentence's vectors, [layers, mentions, width]. The transformer must end at the last of the layers. */
    List<float[]> encode(Transformer transformer, List<Integer> layers, int width) {
        float[] states = mentionStates(transformer, layers, width);
        List<float[]> vectors = new ArrayList<>();
        for (int s = 0; s < firstRows.length; s++) {
            vectors.add(pool(s, states, layers.size(), width));
        }
        return vectors;
    }

    /** [layers, wanted rows, width]. They gather on the device, and come back in one copy. */
    private float[] mentionStates(Transformer transformer, List<Integer> layers, int width) {
        Kernels kernels = transformer.kernels();
        int[] lengths = sentences.stream().mapToInt(Tokenized::tokens).toArray();
        try (Tensors owner = new Tensors()) {
            Tensor stack = owner.own(kernels.zeros(layers.size(), rows.wanted().length, width));
            Transformer.Hook keep = (layer, states, pass) -> {
                if (layers.contains(layer)) {
                    try (Tensor wanted = kernels.rows(states, pass.wanted())) {
                        kernels.setSlice(stack, layers.indexOf(layer), wanted);
                    }
                }
            };
            Tensor last =
                    owner.own(transformer.run(rows, new SelfAttention(kernels, lengths, rows.size(), owner), keep));
            kernels.setSlice(stack, layers.size() - 1, last);
            return stack.floats();
        }
    }

    private float[] pool(int index, float[] states, int layers, int width) {
        Tokenized sentence = sentences.get(index);
        long[] wanted = rows.wanted();
        float[] vectors = new float[layers * sentence.mentions() * width];
        int to = 0;
        for (int layer = 0; layer < layers; layer++) {
            for (int m = 0; m < sentence.mentions(); m++, to += width) {
                int[] tokens = sentence.tokensOf(m);
                for (int token : tokens) {
                    int row = Arrays.binarySearch(wanted, (long) firstRows[index] + token);
                    int from = (layer * wanted.length + row) * width;
                    for (int i = 0; i < width; i++) {
                        vectors[to + i] += states[from + i] / (float) tokens.length;
                    }
                }
            }
        }
        return vectors;
    }
}
