package dev.referent.model;

import dev.referent.tensor.Kernels;
import dev.referent.tensor.SelfAttention;
import dev.referent.tensor.Tensor;
import dev.referent.tensor.Tensors;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Sentences laid end to end, a token in each row, to pass through a model together. */
final class TokenBatch {
    private final List<Tokenized> sentences;
    private final TokenRows rows;

    /** The tokens of every mention in turn, as indices among the wanted rows. */
    private final long[] mentionTokens;

    /** Where each mention starts in {@link #mentionTokens}. */
    private final long[] mentionStarts;

    /** Every sentence must have a mention. They are quickest longest first. */
    TokenBatch(List<Tokenized> sentences) {
        this.sentences = sentences;
        long[] ids = new long[sentences.stream().mapToInt(Tokenized::tokens).sum()];
        long[] positions = new long[ids.length];
        LongStream.Builder tokenRows = LongStream.builder();
        LongStream.Builder starts = LongStream.builder();
        int row = 0;
        int start = 0;
        for (Tokenized sentence : sentences) {
            for (int m = 0; m < sentence.mentions(); m++) {
                starts.add(start);
                for (int token : sentence.tokensOf(m)) {
                    tokenRows.add((long) row + token);
                    start++;
                }
            }
            for (int position = 0; position < sentence.tokens(); position++, row++) {
                ids[row] = sentence.ids()[position];
                positions[row] = position;
            }
        }
        long[] mentionRows = tokenRows.build().toArray();
        long[] wanted = Arrays.stream(mentionRows).sorted().distinct().toArray();
        rows = new TokenRows(ids, positions, wanted);
        mentionTokens = Arrays.stream(mentionRows)
                .map(at -> Arrays.binarySearch(wanted, at))
                .toArray();
        mentionStarts = starts.build().toArray();
    }

    /**
     * Writes the mentions' vectors. The transformer must end at the last of the layers.
     *
     * @param vectors [mentions, width] for each of the layers
     * @param firstMentions the row of {@code vectors} where each sentence's mentions begin
     */
    void encode(Transformer transformer, List<Integer> layers, int width, float[][] vectors, int[] firstMentions) {
        int layerSize = mentionStarts.length * width;
        PrimitiveIterator.OfInt nextLayer = IntStream.range(0, layers.size()).iterator();
        try (Tensors owner = new Tensors()) {
            Tensor stack = pooled(transformer, layers, width, owner);
            stack.readPieces((long) layers.size() * layerSize, layerSize * Float.BYTES, bytes -> {
                FloatBuffer source = bytes.asFloatBuffer();
                float[] layer = vectors[nextLayer.nextInt()];
                for (int s = 0; s < firstMentions.length; s++) {
                    source.get(layer, firstMentions[s] * width, sentences.get(s).mentions() * width);
                }
            });
        }
    }

    /** [layers, mentions, width], gathered on the device so that a GPU is waited for only at the end. */
    private Tensor pooled(Transformer transformer, List<Integer> layers, int width, Tensors owner) {
        Kernels kernels = transformer.kernels();
        Tensor tokens = owner.own(kernels.indices(mentionTokens));
        Tensor starts = owner.own(kernels.indices(mentionStarts));
        Tensor stack = owner.own(kernels.zeros(layers.size(), mentionStarts.length, width));
        Transformer.Hook keep = (layer, states, pass) -> {
            if (layers.contains(layer)) {
                try (Tensor wanted = kernels.rows(states, pass.wanted())) {
                    kernels.setMeans(stack, layers.indexOf(layer), wanted, tokens, starts);
                }
            }
        };
        int[] lengths = sentences.stream().mapToInt(Tokenized::tokens).toArray();
        Tensor last = owner.own(transformer.run(rows, new SelfAttention(kernels, lengths, rows.size(), owner), keep));
        kernels.setMeans(stack, layers.size() - 1, last, tokens, starts);
        return stack;
    }
}
