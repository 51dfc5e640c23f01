package dev.referent.model.train;

import dev.referent.tensor.Parameters;
import dev.referent.tensor.Parameters.Shape;
import dev.referent.tensor.Tape.Affine;
import java.util.List;

/** A linear layer or a norm is a weight and a bias under one name. */
final class Layers {
    private Layers() {}

    static List<Shape> linear(String name, int inputs, int outputs) {
        return List.of(Shape.of(name + ".weight", outputs, inputs), Shape.of(name + ".bias", outputs));
    }

    static List<Shape> norm(String name, int width) {
        return List.of(Shape.of(name + ".weight", width), Shape.of(name + ".bias", width));
    }

    static Affine named(Parameters parameters, String name) {
        return new Affine(parameters.get(name + ".weight"), parameters.get(name + ".bias"));
    }
}
