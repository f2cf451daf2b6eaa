package io.github.camelmpi.transport.threads;

import io.github.camelmpi.transport.Channel;
import io.github.camelmpi.transport.Transport;
import java.util.List;
import java.util.stream.IntStream;

/** One rank of a world whose ranks are threads. */
public record ThreadTransport(Channel world) implements Transport {

    /** A world of that many ranks, in rank order. */
    public static List<Transport> create(int ranks) {
        ThreadChannel.Network network = new ThreadChannel.Network(ranks);
        return IntStream.range(0, ranks)
                .<Transport>mapToObj(rank -> new ThreadTransport(new ThreadChannel(network, rank)))
                .toList();
    }

    @Override
    public void close() {
        world.close();
    }
}
