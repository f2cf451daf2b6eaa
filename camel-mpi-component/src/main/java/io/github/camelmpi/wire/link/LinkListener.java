package io.github.camelmpi.wire.link;

import java.io.Closeable;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketAddress;
import java.net.SocketException;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Waits for a peer that knows the secret, such as rank 0. A peer is sent one nonce and read for one answer of fixed size, so one without
 * the secret reaches no decoder, and one that says nothing holds up no other.
 */
public final class LinkListener implements Closeable {

    private static final Logger LOG = LoggerFactory.getLogger(LinkListener.class);
    private static final int MOST_PEERS = 256;
    private static final long POLL_MILLIS = 50;

    private record Peer(SocketChannel channel, byte[] nonce, ByteBuffer answer) {}

    private final Secret secret;
    private final Selector selector = Selector.open();
    private final ArrayDeque<Peer> peers = new ArrayDeque<>();
    private final ServerSocketChannel server;
    private boolean warned;

    /** Listens on TCP if rank 0 may be on another machine, and else on a Unix socket in the folder. */
    public static LinkListener forJob(boolean remote, Path directory, Secret secret) throws IOException {
        if (remote) {
            return new LinkListener(new InetSocketAddress(0), secret);
        }
        Path socket = directory.resolve("link");
        LinkListener listener = new LinkListener(UnixDomainSocketAddress.of(socket), secret);
        Files.setPosixFilePermissions(socket, PosixFilePermissions.fromString("rw-------"));
        return listener;
    }

    public LinkListener(SocketAddress address, Secret secret) throws IOException {
        this.secret = secret;
        server = address instanceof InetSocketAddress
                ? ServerSocketChannel.open()
                : ServerSocketChannel.open(StandardProtocolFamily.UNIX);
        try {
            server.bind(address, MOST_PEERS).configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT);
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    /** What the ranks need in their environment to connect. */
    public Map<String, String> variables() throws IOException {
        return Map.of(LinkAddresses.VARIABLE, addresses(), Secret.VARIABLE, secret.reveal());
    }

    /** The value for {@link LinkAddresses#VARIABLE}. */
    public String addresses() throws IOException {
        SocketAddress bound = server.getLocalAddress();
        if (bound instanceof InetSocketAddress tcp && tcp.getAddress().isAnyLocalAddress()) {
            return LinkAddresses.format(ownAddresses().stream()
                    .map(address -> new InetSocketAddress(address, tcp.getPort()))
                    .toList());
        }
        return LinkAddresses.format(List.of(bound));
    }

    /** The first peer that proves the secret, or null once {@code jobEnded} says that none will come. */
    public @Nullable SocketChannel admit(BooleanSupplier jobEnded) throws IOException {
        while (!jobEnded.getAsBoolean()) {
            selector.select(key -> {}, POLL_MILLIS);
            for (SocketChannel channel = server.accept(); channel != null; channel = server.accept()) {
                challenge(channel);
            }
            for (Peer peer : List.copyOf(peers)) {
                if (hasProved(peer)) {
                    peers.remove(peer);
                    peer.channel().keyFor(selector).cancel();
                    selector.selectNow(key -> {});
                    return peer.channel();
                }
            }
        }
        return null;
    }

    private void challenge(SocketChannel channel) throws IOException {
        if (peers.size() == MOST_PEERS) {
            refuse(peers.element());
        }
        Peer peer = new Peer(channel, Secret.nonce(), ByteBuffer.allocate(2 * Secret.BYTES));
        peers.add(peer);
        try {
            channel.configureBlocking(false).register(selector, SelectionKey.OP_READ);
            if (channel.supportedOptions().contains(StandardSocketOptions.TCP_NODELAY)) {
                channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
            }
            channel.write(ByteBuffer.wrap(peer.nonce()));
        } catch (IOException e) {
            refuse(peer);
        }
    }

    private boolean hasProved(Peer peer) throws IOException {
        try {
            boolean open = peer.channel().read(peer.answer()) >= 0;
            if (open && peer.answer().hasRemaining()) {
                return false;
            }
            byte[] answer = peer.answer().array();
            byte[] rankNonce = Arrays.copyOf(answer, Secret.BYTES);
            byte[] proof = Arrays.copyOfRange(answer, Secret.BYTES, answer.length);
            if (open && secret.accepts(proof, Secret.Side.RANK, peer.nonce(), rankNonce)) {
                peer.channel().write(ByteBuffer.wrap(secret.proof(Secret.Side.HOST, peer.nonce(), rankNonce)));
                return true;
            }
        } catch (IOException e) {
            LOG.debug("A peer on the link failed", e);
        }
        refuse(peer);
        return false;
    }

    private void refuse(Peer peer) throws IOException {
        peers.remove(peer);
        peer.channel().close();
        if (!warned) {
            warned = true;
            LOG.warn("The link refused a peer that did not prove this job's secret");
        }
    }

    /** IPv4 first and loopback last, since rank 0 tries them in turn. */
    private static List<InetAddress> ownAddresses() throws SocketException {
        List<InetAddress> addresses = new ArrayList<>();
        for (NetworkInterface card : NetworkInterface.networkInterfaces().toList()) {
            if (card.isUp()) {
                card.inetAddresses()
                        .filter(address -> !address.isLinkLocalAddress())
                        .forEach(addresses::add);
            }
        }
        addresses.sort(Comparator.comparing(InetAddress::isLoopbackAddress)
                .thenComparing(address -> !(address instanceof Inet4Address)));
        return addresses;
    }

    @Override
    public void close() throws IOException {
        try (selector;
                server) {
            for (Peer peer : peers) {
                peer.channel().close();
            }
        }
    }
}
