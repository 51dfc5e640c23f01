package dev.referent.tensor;

import java.util.ArrayList;
import java.util.List;

/** The one owner of tensors that live equally long. Not thread-safe. */
public final class Tensors implements AutoCloseable {
    private final List<Tensor> owned = new ArrayList<>();

    public Tensor own(Tensor tensor) {
        owned.add(tensor);
        return tensor;
    }

    @Override
    public void close() {
        owned.forEach(Tensor::close);
        owned.clear();
    }
}
