package dev.referent.tensor;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Bidirectional attention with dropout and a derivative, within sequences that follow one another from row 0. A sequence
 * may have fewer queries than keys.
 *
 * <p>As in {@link SelfAttention}, the kernels run once for each group of neighbours of one size, and the portable ones
 * pad neighbours of similar length into a few large groups.
 */
public final class TapedAttention {
    /** The rows of one group's queries, or of its keys and values. */
    private record Side(int start, int end, Tensor real, int sequences, int longest) {
        Tensor gather(Tensor x, int heads) {
            return script().call("gather", x, start, end, real, sequences, longest, heads);
        }

        /** Takes over {@code group}. */
        void scatter(Tensor group, Tensor x) {
            try (group) {
                script().call("scatter", x, start, end, real, group).close();
            }
        }
    }

    private record Group(Side queries, Side keys) {}

    /** What the derivative needs of one group. */
    private record Mixed(Group group, Tensor q, Tensor k, Tensor v, Tensor weights, Tensor mask) {}

    private final List<Group> groups = new ArrayList<>();
    private final int heads;
    private final double scale;

    /** Each sequence's numbers of queries and of keys. Longest first makes the fewest groups. */
    public TapedAttention(Kernels kernels, int[] queries, int[] keys, int heads, double scale, Tensors owner) {
        this.heads = heads;
        this.scale = scale;
        boolean pads = kernels.backend() != Backend.CPU_ONEDNN;
        int first = 0;
        for (int next = 1; next <= keys.length; next++) {
            boolean joins = next < keys.length
                    && (pads
                            ? 3 * keys[next] >= 2 * keys[first]
                            : keys[next] == keys[first] && queries[next] == queries[first]);
            if (!joins) {
                groups.add(
                        new Group(side(kernels, queries, first, next, owner), side(kernels, keys, first, next, owner)));
                first = next;
            }
        }
    }

    Taped apply(Taped queries, Taped keys, Taped values, UnaryOperator<Tensor> masks) {
        Tensors kept = new Tensors();
        Tensor result = script().call("like", queries.tensor);
        List<Mixed> all = new ArrayList<>();
        for (Group group : groups) {
            Tensor q = kept.own(group.queries().gather(queries.tensor, heads));
            Tensor k = kept.own(group.keys().gather(keys.tensor, heads));
            Tensor v = kept.own(group.keys().gather(values.tensor, heads));
            Tensor weights =
                    kept.own(script().call("weights", q, k, group.keys().real(), scale));
            Tensor mask = kept.own(masks.apply(weights));
            group.queries().scatter(script().call("mix", weights, mask, v), result);
            all.add(new Mixed(group, q, k, v, weights, mask));
        }
        return new Taped(result, kept, g -> passBack(g, all, queries, keys, values));
    }

    private void passBack(Tensor gradient, List<Mixed> all, Taped queries, Taped keys, Taped values) {
        Tensor ofQueries = script().call("like", queries.tensor);
        Tensor ofKeys = script().call("like", keys.tensor);
        Tensor ofValues = script().call("like", values.tensor);
        for (Mixed mixed : all) {
            Group group = mixed.group();
            try (Tensor g = group.queries().gather(gradient, heads)) {
                List<Tensor> shares = script().callForTuple(
                                "back", g, mixed.q(), mixed.k(), mixed.v(), mixed.weights(), mixed.mask(), scale);
                group.queries().scatter(shares.get(0), ofQueries);
                group.keys().scatter(shares.get(1), ofKeys);
                group.keys().scatter(shares.get(2), ofValues);
            }
        }
        queries.receive(ofQueries);
        keys.receive(ofKeys);
        values.receive(ofValues);
    }

    private static Side side(Kernels kernels, int[] sizes, int first, int end, Tensors owner) {
        int start = Arrays.stream(sizes, 0, first).sum();
        int longest = Arrays.stream(sizes, first, end).max().orElseThrow();
        long[] real = IntStream.range(0, end - first)
                .boxed()
                .flatMapToLong(i -> LongStream.range(0, sizes[first + i]).map(token -> (long) i * longest + token))
                .toArray();
        return new Side(start, start + real.length, owner.own(kernels.indices(real)), end - first, longest);
    }

    private static Script script() {
        return Script.named("taped_attention");
    }
}
