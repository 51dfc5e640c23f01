package dev.referent.tensor;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The result of one operation on a {@link Tape}, which owns it. */
public final class Taped {
    final Tensor tensor;

    /** What the derivative needs, freed with the result. */
    private final Tensors kept;

    private final Consumer<Tensor> derivative;
    private @Nullable Tensor gradient;

    /** @param derivative passes the result's gradient on to the inputs and the parameters */
    Taped(Tensor tensor, Tensors kept, Consumer<Tensor> derivative) {
        this.tensor = kept.own(tensor);
        this.kept = kept;
        this.derivative = derivative;
    }

    /** Takes over one share of the gradient. Shares may be views of one another, so none is written to. */
    void receive(Tensor share) {
        Tensor before = gradient;
        if (before == null) {
            gradient = share;
            return;
        }
        try (before;
                share) {
            gradient = Script.named("blocks").call("add", before, share);
        }
    }

    void passBack() {
        if (gradient != null) {
            derivative.accept(gradient);
        }
    }

    void free() {
        kept.close();
        if (gradient != null) {
            gradient.close();
        }
    }
}
