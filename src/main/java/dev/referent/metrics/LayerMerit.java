package dev.referent.metrics;

import java.util.Collection;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What decides which layer is best, wherever one is advised, shown or assigned at.
 *
 * @param heldOutF1 null where nothing can be held out
 */
public record LayerMerit(int layer, @Nullable Double heldOutF1, double f1) {
    private static final Comparator<LayerMerit> WORST_FIRST = Comparator.<LayerMerit, Boolean>comparing(
                    merit -> merit.heldOutF1 != null)
            .thenComparingDouble(merit -> Objects.requireNonNullElse(merit.heldOutF1, merit.f1))
            .thenComparingInt(merit -> -merit.layer);

    /** The layer of highest held-out F1 or, where none has one, of highest F1. The earliest wins among equals. */
    public static <T> Optional<T> best(Collection<T> layers, Function<T, LayerMerit> merit) {
        return layers.stream().max(Comparator.comparing(merit, WORST_FIRST));
    }
}
