package dev.referent.model.hub;

import dev.referent.base.UserException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** HTTPS_PROXY, HTTP_PROXY and NO_PROXY, which the JDK does not read. Without them, the JVM's own settings hold. */
final class Proxies extends ProxySelector {
    private static final String BARRED_SCHEMES = "jdk.http.auth.tunneling.disabledSchemes";

    private final Map<String, String> env;

    Proxies(Map<String, String> env) {
        this.env = env;
    }

    /** The JDK sends no password to a proxy for HTTPS unless told to before its first request is built. */
    void allowPassword() {
        if (variable("https").orElse("").contains("@") && System.getProperty(BARRED_SCHEMES) == null) {
            System.setProperty(BARRED_SCHEMES, "");
        }
    }

    /** The value of {@code Proxy-Authorization}, if the target's proxy has a user and password. */
    Optional<String> authorization(URI target) {
        return proxy(target)
                .map(URI::getUserInfo)
                .map(user -> "Basic " + Base64.getEncoder().encodeToString(user.getBytes(StandardCharsets.UTF_8)));
    }

    @Override
    public List<Proxy> select(URI target) {
        ProxySelector jvm = ProxySelector.getDefault();
        if (jvm != null && variable(target.getScheme()).isEmpty()) {
            return jvm.select(target);
        }
        return List.of(proxy(target)
                .map(p -> InetSocketAddress.createUnresolved(p.getHost(), p.getPort() < 0 ? 80 : p.getPort()))
                .map(address -> new Proxy(Proxy.Type.HTTP, address))
                .orElse(Proxy.NO_PROXY));
    }

    @Override
    public void connectFailed(URI target, SocketAddress proxy, IOException cause) {
        // The request fails too, and says so.
    }

    private Optional<String> variable(String scheme) {
        String name = scheme + "_proxy";
        return HubSettings.first(env, name.toLowerCase(Locale.ROOT), name.toUpperCase(Locale.ROOT));
    }

    private Optional<URI> proxy(URI target) {
        return variable(target.getScheme()).filter(value -> !isExempt(target)).map(value -> parse(value, target));
    }

    private boolean isExempt(URI target) {
        String host = "." + target.getHost().toLowerCase(Locale.ROOT);
        String hostAndPort = host + ":" + Http.port(target);
        return Arrays.stream(variable("no").orElse("").toLowerCase(Locale.ROOT).split("[,\\s]+"))
                .map(entry -> "." + entry.replaceFirst("^\\*?\\.", ""))
                .anyMatch(suffix -> suffix.equals(".*") || host.endsWith(suffix) || hostAndPort.endsWith(suffix));
    }

    private static URI parse(String value, URI target) {
        // The value is not shown, since it may hold a password.
        String advice = target.getScheme().toUpperCase(Locale.ROOT)
                + "_PROXY must be a plain HTTP proxy, such as http://proxy.example.com:3128.";
        try {
            URI proxy = new URI(value.contains("://") ? value : "http://" + value);
            if (!Http.canAsk(proxy) || !proxy.getScheme().equalsIgnoreCase("http")) {
                throw new UserException(advice);
            }
            return proxy;
        } catch (URISyntaxException e) {
            throw new UserException(advice);
        }
    }
}
