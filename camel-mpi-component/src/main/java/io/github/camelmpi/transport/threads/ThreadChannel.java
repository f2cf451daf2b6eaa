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
record ThreadChannel(Network network, int rank, AtomicInteger duplicates) implements Channel {

    /** What the ends share. Every rank's n-th duplicate is an end of the same network. */
    record Network(List<MessageMatcher> inboxes, Map<Integer, Network> duplicates) {
        Network(int ranks) {
            this(Stream.generate(MessageMatcher::new).limit(ranks).toList(), new ConcurrentHashMap<>());
        }
    }

    ThreadChannel(Network network, int rank) {
        this(network, rank, new AtomicInteger());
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
        return network.inboxes().get(rank).probe(source, tag);
    }

    @Override
    public Request receive(Buffer data, int source, int tag) {
        return network.inboxes().get(rank).receive(data, source, tag);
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
        network.inboxes().get(rank).clear();
    }
}
