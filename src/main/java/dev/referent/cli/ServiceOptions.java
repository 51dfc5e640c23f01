package dev.referent.cli;

import dev.referent.app.ServiceClient;
import dev.referent.stream.kafka.Ports;
import java.net.URI;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that say which running service to call. */
final class ServiceOptions {
    private static final String DEFAULT_URL = "http://" + Ports.LOOPBACK + ":" + ServeCommand.DEFAULT_PORT;

    @Option(
            names = "--url",
            paramLabel = "URL",
            converter = Converters.ServiceUrl.class,
            description = "The service. Default: " + DEFAULT_URL + ".")
    private URI url = URI.create(DEFAULT_URL);

    @Mixin
    private TokenOption token;

    ServiceClient client() {
        return new ServiceClient(url, token.read());
    }
}
