package dev.referent.entityuse;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A model that is loaded only if some work turns out not to be in the {@link ResultCache}. For one thread. */
public final class LazyModel<T> implements AutoCloseable {
    private final Supplier<T> load;
    private final Consumer<T> free;
    private @Nullable T value;

    public LazyModel(Supplier<T> load, Consumer<T> free) {
        this.load = load;
        this.free = free;
    }

    public T get() {
        if (value == null) {
            value = load.get();
        }
        return value;
    }

    boolean isLoaded() {
        return value != null;
    }

    @Override
    public void close() {
        if (value != null) {
            free.accept(value);
        }
    }
}
