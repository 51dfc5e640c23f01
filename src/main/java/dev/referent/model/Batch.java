package dev.referent.model;

import dev.referent.tensor.Kernels.Sequences;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Sentences laid end to end, a token in each row, to pass through a model together. */
final class Batch {
    /** oneDNN compiles and keeps a kernel for every number of rows that it meets. Rounding up leaves few. */
    private static final int ROW_STEP = 16;

    private final List<Tokenized> sentences;
    private final int[] firstRows;
    private final long[] ids;
    private final long[] positions;
    private final long[] mentionRows;
    private final Sequences sequences;

    /** Every sentence must have a mention. Neighbours of equal length share one call of the attention kernel. */
    Batch(List<Tokenized> sentences) {
        this.sentences = sentences;
        firstRows = new int[sentences.size()];
        ids = new long[padded(sentences.stream().mapToInt(Tokenized::tokens).sum())];
        positions = new long[ids.length];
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
        mentionRows = wanted.build().sorted().distinct().toArray();
        sequences = group(sentences);
    }

    long[] ids() {
        return ids;
    }

    long[] positions() {
        return positions;
    }

    Sequences sequences() {
        return sequences;
    }

    /** The rows whose states go into vectors, in ascending order. */
    long[] mentionRows() {
        return mentionRows;
    }

    long[] paddedMentionRows() {
        return Arrays.copyOf(mentionRows, padded(mentionRows.length));
    }

    /** One sentence's vectors, [layers, mentions, width], from each layer's states of the mention rows. */
    float[] pool(int index, List<float[]> states, int width) {
        Tokenized sentence = sentences.get(index);
        float[] vectors = new float[states.size() * sentence.mentions() * width];
        int to = 0;
        for (float[] layer : states) {
            for (int m = 0; m < sentence.mentions(); m++, to += width) {
                int[] tokens = sentence.tokensOf(m);
                for (int token : tokens) {
                    int from = Arrays.binarySearch(mentionRows, (long) firstRows[index] + token) * width;
                    for (int i = 0; i < width; i++) {
                        vectors[to + i] += layer[from + i] / (float) tokens.length;
                    }
                }
            }
        }
        return vectors;
    }

    private static Sequences group(List<Tokenized> sentences) {
        int[] starts = IntStream.rangeClosed(0, sentences.size())
                .filter(s -> s == 0
                        || s == sentences.size()
                        || sentences.get(s).tokens() != sentences.get(s - 1).tokens())
                .toArray();
        Sequences groups = new Sequences(new long[starts.length - 1], new long[starts.length - 1]);
        Arrays.setAll(groups.counts(), g -> starts[g + 1] - starts[g]);
        Arrays.setAll(groups.lengths(), g -> sentences.get(starts[g]).tokens());
        return groups;
    }

    private static int padded(int rows) {
        return (rows + ROW_STEP - 1) / ROW_STEP * ROW_STEP;
    }
}
