package io.github.camelmpi.transport.openmpi;

import static io.github.camelmpi.transport.openmpi.OpenMpiTransport.failed;

import io.github.camelmpi.transport.Channel;
import io.github.camelmpi.transport.Primitive;
import io.github.camelmpi.transport.SharedFile;
import java.nio.Buffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import mpi.Group;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Status;
import org.jspecify.annotations.Nullable;

/** A communicator of the bindings, which it owns. */
record OpenMpiChannel(Intracomm communicator, int rank, int size) implements Channel {

    OpenMpiChannel(Intracomm communicator) throws MPIException {
        this(communicator, communicator.getRank(), communicator.getSize());
        communicator.setErrhandler(MPI.ERRORS_RETURN);
    }

    /** The bindings ignore a buffer's position. */
    static Buffer fromPosition(Buffer data) {
        return data.position() == 0 ? data : data.slice();
    }

    @Override
    public Request send(Buffer data, int destination, int tag) {
        try {
            return new Started(
                    communicator.iSend(fromPosition(data), Primitive.remainingBytes(data), MPI.BYTE, destination, tag));
        } catch (MPIException e) {
            throw failed("send to rank " + destination, e);
        }
    }

    @Override
    public @Nullable Envelope probe(int source, int tag) {
        try {
            Status status = communicator.iProbe(source == ANY_SOURCE ? MPI.ANY_SOURCE : source, tag);
            return status == null ? null : new Envelope(status.getSource(), status.getCount(MPI.BYTE));
        } catch (MPIException e) {
            throw failed("probe for a message", e);
        }
    }

    @Override
    public Request receive(Buffer data, int source, int tag) {
        try {
            return new Started(
                    communicator.iRecv(fromPosition(data), Primitive.remainingBytes(data), MPI.BYTE, source, tag));
        } catch (MPIException e) {
            throw failed("receive from rank " + source, e);
        }
    }

    @Override
    public Channel duplicate() {
        try {
            return new OpenMpiChannel(communicator.dup());
        } catch (MPIException e) {
            throw failed("duplicate a communicator", e);
        }
    }

    @Override
    public SharedFile openFile(List<Integer> members, Path path, Map<String, String> hints) {
        try {
            Group all = communicator.getGroup();
            Group chosen = all.incl(members.stream().mapToInt(Integer::intValue).toArray());
            try {
                return new OpenMpiFile(communicator.createGroup(chosen, FILE_TAG), path, hints);
            } finally {
                chosen.free();
                all.free();
            }
        } catch (MPIException e) {
            throw failed("open " + path, e);
        }
    }

    @Override
    public void close() {
        try {
            if (!MPI.isFinalized() && !communicator.isNull()) {
                communicator.free();
            }
        } catch (MPIException e) {
            throw failed("free a communicator", e);
        }
    }

    private record Started(mpi.Request request) implements Request {
        @Override
        public boolean test() {
            try {
                return request.test();
            } catch (MPIException e) {
                throw failed("complete a message", e);
            }
        }
    }
}
