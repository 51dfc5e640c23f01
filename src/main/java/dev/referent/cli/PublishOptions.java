package dev.referent.cli;

import dev.referent.app.ServiceClient;
import java.net.URI;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that send a study's result to a running service. */
final class PublishOptions {
    @Option(
            names = "--publish",
            paramLabel = "URL",
            converter = Converters.ServiceUrl.class,
            description = "Also send the result to a running service, such as http://127.0.0.1:8080.")
    private @Nullable URI service;

    @Mixin
    private TokenOption token;

    /** Null without {@code --publish}. */
    @Nullable
    ServiceClient client() {
        return service == null ? null : new ServiceClient(service, token.read());
    }
}
