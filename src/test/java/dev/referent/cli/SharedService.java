package dev.referent.cli;

import dev.referent.store.DataFolder;
import java.nio.file.Path;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** Hands one {@link Running} service to every test class that asks. Each test must keep to corpora of its own. */
final class SharedService implements ParameterResolver {

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == Running.class;
    }

    /** JUnit closes what the session's store holds after the last test, the latest first. */
    @Override
    public Running resolveParameter(ParameterContext parameter, ExtensionContext context) {
        ExtensionContext.Store store =
                context.getStore(ExtensionContext.StoreScope.LAUNCHER_SESSION, ExtensionContext.Namespace.GLOBAL);
        DataFolder parent = store.getOrComputeIfAbsent(
                DataFolder.class, unused -> DataFolder.temporary(Path.of("target")), DataFolder.class);
        return store.getOrComputeIfAbsent(
                Running.class, unused -> Running.on(parent.root().resolve("data"), 0), Running.class);
    }
}
