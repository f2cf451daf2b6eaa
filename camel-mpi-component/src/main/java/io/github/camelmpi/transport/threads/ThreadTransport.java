package io.github.camelmpi.transport.threads;

import io.github.camelmpi.transport.Transport;
import java.util.List;
import java.util.stream.IntStream;

/** Ranks that are threads. */
public final class ThreadTransport {

    private ThreadTransport() {}

    /** A world of that many ranks, in rank order. */
    public static List<Transport> create(int ranks) {
        ThreadChannel.Network network = new ThreadChannel.Network(ranks);
        return IntStream.range(0, ranks)
                .mapToObj(rank -> new Transport(new ThreadChannel(network, rank), () -> {}))
                .toList();
    }
}
