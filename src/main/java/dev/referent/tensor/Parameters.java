package dev.referent.tensor;

import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A model's trainable numbers and their gradients, in fp32. Each parameter is a view of one long tensor, so that
 * clipping, clearing and a step of the optimizer are one kernel each. Not thread-safe.
 */
public final class Parameters implements AutoCloseable {
    /** Every parameter starts at a multiple of this. The numbers in between stay zero. */
    private static final int RUN = 1024;

    /** What a parameter is called, and its shape. */
    public record Shape(String name, List<Long> sizes) {
        public static Shape of(String name, long... sizes) {
            return new Shape(name, Arrays.stream(sizes).boxed().toList());
        }

        public long[] array() {
            return sizes.stream().mapToLong(Long::longValue).toArray();
        }

        public long count() {
            return sizes.stream().reduce(1L, Math::multiplyExact);
        }

        boolean isVector() {
            return sizes.size() == 1;
        }
    }

    /** A tensor that someone else owns, to be saved or restored under its name. */
    public record Slot(Shape shape, Tensor value) {
        /** From any device and format. */
        public void set(Tensor source) {
            script().call("copy", value, source).close();
        }
    }

    /** Its tensors belong to the {@link Parameters}. */
    public record Parameter(Shape shape, Tensor value, Tensor gradient) {}

    private final Tensors owned = new Tensors();
    private final Map<String, Parameter> byName = new LinkedHashMap<>();

    /** The matrices come first, and end here. */
    final long matrices;

    final long size;
    final Tensor values;
    final Tensor gradients;

    /** All zeros. */
    public Parameters(Kernels kernels, List<Shape> shapes) {
        size = shapes.stream().mapToLong(Parameters::room).sum();
        matrices = shapes.stream()
                .filter(shape -> !shape.isVector())
                .mapToLong(Parameters::room)
                .sum();
        values = owned.own(kernels.zeros(size));
        gradients = owned.own(kernels.zeros(size));
        long start = 0;
        for (Shape shape :
                shapes.stream().sorted(Comparator.comparing(Shape::isVector)).toList()) {
            byName.put(shape.name(), new Parameter(shape, view(values, start, shape), view(gradients, start, shape)));
            start += room(shape);
        }
    }

    public Parameter get(String name) {
        return Objects.requireNonNull(byName.get(name), name);
    }

    public List<Slot> slots() {
        return byName.values().stream()
                .map(each -> new Slot(each.shape(), each.value()))
                .toList();
    }

    @Override
    public void close() {
        owned.close();
    }

    /** The Euclidean length of all gradients together. */
    double gradientLength() {
        try (Tensor length = script().call("length", gradients, RUN)) {
            return length.floats()[0];
        }
    }

    static Script script() {
        return Script.named("adamw");
    }

    private Tensor view(Tensor all, long start, Shape shape) {
        return owned.own(script().call("view", all, start, start + shape.count(), shape.array()));
    }

    private static long room(Shape shape) {
        return (shape.count() + RUN - 1) / RUN * RUN;
    }
}
