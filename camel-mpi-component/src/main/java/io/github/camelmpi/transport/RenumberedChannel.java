package io.github.camelmpi.transport;

import java.nio.Buffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A job's channel, with its ranks numbered as the world numbers them. The numbers before its first are no members. */
public record RenumberedChannel(Channel job, int firstRank) implements Channel {

    public static Channel of(Channel job, int firstRank) {
        return firstRank == 0 ? job : new RenumberedChannel(job, firstRank);
    }

    @Override
    public int rank() {
        return firstRank + job.rank();
    }

    @Override
    public int size() {
        return firstRank + job.size();
    }

    @Override
    public Request send(Buffer data, int destination, int tag) {
        return job.send(data, destination - firstRank, tag);
    }

    @Override
    public @Nullable Envelope probe(int source, int tag) {
        Envelope found = job.probe(source == ANY_SOURCE ? source : source - firstRank, tag);
        return found == null ? null : new Envelope(firstRank + found.source(), found.bytes());
    }

    @Override
    public Request receive(Buffer data, int source, int tag) {
        return job.receive(data, source - firstRank, tag);
    }

    @Override
    public Channel duplicate() {
        return new RenumberedChannel(job.duplicate(), firstRank);
    }

    @Override
    public SharedFile openFile(List<Integer> members, Path path, Map<String, String> hints) {
        return job.openFile(members.stream().map(rank -> rank - firstRank).toList(), path, hints);
    }

    @Override
    public void close() {
        job.close();
    }
}
