package io.github.camelmpi.wire.link;

import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Where the host listens, as text for the ranks' environment: one socket's path, or {@code ip:port,ip:port}. */
public final class LinkAddresses {

    /** The environment variable that carries them to the ranks. */
    public static final String VARIABLE = "CAMEL_MPI_LINK";

    private LinkAddresses() {}

    public static String format(List<? extends SocketAddress> addresses) {
        return addresses.stream()
                .map(address -> address instanceof InetSocketAddress tcp
                        ? tcp.getAddress().getHostAddress().replaceFirst("%.*", "") + ":" + tcp.getPort()
                        : ((UnixDomainSocketAddress) address)
                                .getPath()
                                .toAbsolutePath()
                                .toString())
                .collect(Collectors.joining(","));
    }

    public static List<SocketAddress> parse(String text) {
        if (text.startsWith("/")) {
            return List.of(UnixDomainSocketAddress.of(text));
        }
        return Arrays.stream(text.split(",")).map(LinkAddresses::tcp).toList();
    }

    private static SocketAddress tcp(String address) {
        int colon = address.lastIndexOf(':');
        return new InetSocketAddress(address.substring(0, colon), Integer.parseInt(address.substring(colon + 1)));
    }
}
