package io.github.camelmpi.wire.link;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Connects to a {@link LinkListener}, as rank 0 does to the host, and makes it prove that it knows the secret too. */
public final class LinkConnector {

    private static final int CONNECT_MILLIS = 3_000;
    private static final int ANSWER_MILLIS = 20_000;

    private LinkConnector() {}

    /** Connects as rank 0. */
    public static SocketChannel connect(Map<String, String> environment) throws IOException {
        String addresses = environment.get(LinkAddresses.VARIABLE);
        String secret = environment.get(Secret.VARIABLE);
        if (addresses == null || secret == null) {
            throw new IOException(LinkAddresses.VARIABLE + " or " + Secret.VARIABLE
                    + " is not set: only a host starts ranks, and the launcher must pass both on");
        }
        return connect(addresses, new Secret(secret), "rank 0 cannot reach the host");
    }

    /** Tries the addresses in turn. If none answers, the error starts with {@code failure}. */
    public static SocketChannel connect(String addresses, Secret secret, String failure) throws IOException {
        List<String> failures = new ArrayList<>();
        for (SocketAddress address : LinkAddresses.parse(addresses)) {
            try {
                return connect(address, secret);
            } catch (IOException e) {
                failures.add(address + ": " + e);
            }
        }
        throw new IOException(failure + ": " + String.join("; ", failures));
    }

    private static SocketChannel connect(SocketAddress address, Secret secret) throws IOException {
        boolean tcp = address instanceof InetSocketAddress;
        SocketChannel channel = tcp ? SocketChannel.open() : SocketChannel.open(address);
        try {
            if (tcp) {
                channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
                channel.socket().connect(address, CONNECT_MILLIS);
                channel.socket().setSoTimeout(ANSWER_MILLIS);
            }
            InputStream in = tcp ? channel.socket().getInputStream() : Channels.newInputStream(channel);
            authenticate(channel, new DataInputStream(in), secret);
            return channel;
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    private static void authenticate(SocketChannel channel, DataInputStream in, Secret secret) throws IOException {
        byte[] hostNonce = new byte[Secret.BYTES];
        in.readFully(hostNonce);
        byte[] rankNonce = Secret.nonce();
        channel.write(ByteBuffer.allocate(2 * Secret.BYTES)
                .put(rankNonce)
                .put(secret.proof(Secret.Side.RANK, hostNonce, rankNonce))
                .flip());
        byte[] proof = new byte[Secret.BYTES];
        in.readFully(proof);
        if (!secret.accepts(proof, Secret.Side.HOST, hostNonce, rankNonce)) {
            throw new IOException("what listens there is not this job's host");
        }
    }
}
