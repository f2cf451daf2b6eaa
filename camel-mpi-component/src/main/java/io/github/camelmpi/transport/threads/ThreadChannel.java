package io.github.camelmpi.transport.threads;

import io.github.camelmpi.transport.Channel;
import io.github.camelmpi.transport.SharedFile;
import java.nio.Buffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One rank's end of a communicator in memory. */
final class ThreadChannel implements Channel {

    /** What the ends share. Every rank's n-th duplicate is an end of the same network. */
    record Network(List<MessageMatcher> inboxes, Map<Integer, Network> duplicates) {
        Network(int ranks) {
            this(Stream.generate(MessageMatcher::new).limit(ranks).toList(), new ConcurrentHashMap<>());
        }
    }

    private final Network network;
    private final int rank;
    private final MessageMatcher inbox;
    private final AtomicInteger duplicates = new AtomicInteger();

    ThreadChannel(Network network, int rank) {
        this.network = network;
        this.rank = rank;
        this.inbox = network.inboxes().get(rank);
    }

    @Override
    public int rank() {
        return rank;
    }

    @Override
    public int size() {
        return network.inboxes().size();
    }

    @Override
    public Request send(Buffer data, int destination, int tag) {
        return network.inboxes().get(destination).deliver(data, rank, tag);
    }

    @Override
    public @Nullable Envelope probe(int source, int tag) {
        return inbox.probe(source, tag);
    }

    @Override
    public Request receive(Buffer data, int source, int tag) {
        return inbox.receive(data, source, tag);
    }

    @Override
    public Channel duplicate() {
        return new ThreadChannel(
                network.duplicates().computeIfAbsent(duplicates.getAndIncrement(), n -> new Network(size())), rank);
    }

    @Override
    public SharedFile openFile(List<Integer> members, Path path, Map<String, String> hints) {
        return new LocalFile(path);
    }

    @Override
    public void close() {
        inbox.clear();
    }
}
