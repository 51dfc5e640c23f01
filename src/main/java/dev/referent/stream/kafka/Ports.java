package dev.referent.stream.kafka;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;

/** Ports of this machine, on loopback unless an address is given. */
public final class Ports {
    public static final String LOOPBACK = "127.0.0.1";

    private Ports() {}

    /** Port 0, which asks for any free port, is always free. */
    public static boolean isFree(int port) {
        return isFree(loopback(), port);
    }

    public static InetAddress loopback() {
        try {
            return InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static boolean isFree(InetAddress host, int port) {
        try (ServerSocket socket = bind(host, port)) {
            return socket.isBound();
        } catch (IOException e) {
            return false;
        }
    }

    public static int anyFree() {
        try (ServerSocket socket = bind(loopback(), 0)) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The message for a port that cannot be had. */
    public static String taken(int port, String flag) {
        return "Port " + port + " is in use" + (port < 1024 ? ", or needs root" : "")
                + ". Stop the program that holds it, or pass another " + flag + ".";
    }

    private static ServerSocket bind(InetAddress host, int port) throws IOException {
        ServerSocket socket = new ServerSocket();
        try {
            socket.setReuseAddress(true);
            socket.bind(new InetSocketAddress(host, port));
            return socket;
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }
}
