package io.github.camelmpi.transport.foreign;

import static io.github.camelmpi.transport.foreign.Libmpi.BYTE;
import static io.github.camelmpi.transport.foreign.Libmpi.HANDLE;
import static io.github.camelmpi.transport.foreign.Libmpi.check;
import static io.github.camelmpi.transport.foreign.Libmpi.failed;
import static io.github.camelmpi.transport.foreign.Libmpi.withHandles;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import io.github.camelmpi.transport.Channel;
import io.github.camelmpi.transport.Primitive;
import io.github.camelmpi.transport.SharedFile;
import io.github.camelmpi.transport.foreign.Libmpi.Handle;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.ref.Reference;
import java.nio.Buffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** An {@code MPI_Comm}, which it owns. */
record ForeignChannel(Handle communicator, int rank, int size, AtomicBoolean closed) implements Channel {

    private static final MethodHandle SEND =
            withHandles("MPI_Isend", ADDRESS, JAVA_INT, HANDLE, JAVA_INT, JAVA_INT, HANDLE, ADDRESS);
    private static final MethodHandle RECEIVE =
            withHandles("MPI_Irecv", ADDRESS, JAVA_INT, HANDLE, JAVA_INT, JAVA_INT, HANDLE, ADDRESS);
    private static final MethodHandle PROBE = withHandles("MPI_Iprobe", JAVA_INT, JAVA_INT, HANDLE, ADDRESS, ADDRESS);
    private static final MethodHandle COUNT = withHandles("MPI_Get_count", ADDRESS, HANDLE, ADDRESS);
    private static final MethodHandle TEST = withHandles("MPI_Test", ADDRESS, ADDRESS, ADDRESS);

    /** Where MPI puts what a call gives back. Each thread has its own, so that no call allocates or locks. */
    private record Outputs(MemorySegment request, MemorySegment number, MemorySegment status) {
        static final ThreadLocal<Outputs> OF_THREAD = ThreadLocal.withInitial(() -> {
            Arena arena = Arena.ofAuto();
            return new Outputs(
                    arena.allocate(ADDRESS), arena.allocate(JAVA_INT), arena.allocate(Libmpi.STATUS_BYTES, Long.BYTES));
        });
    }

    static Channel duplicateOf(Handle original) {
        Handle communicator = Libmpi.create("duplicate a communicator", "MPI_Comm_dup", original);
        Libmpi.call("set an error handler", "MPI_Comm_set_errhandler", communicator, Libmpi.ERRORS_RETURN);
        int rank = Libmpi.query("ask for the rank", "MPI_Comm_rank", communicator);
        int size = Libmpi.query("ask for the size", "MPI_Comm_size", communicator);
        return new ForeignChannel(communicator, rank, size, new AtomicBoolean());
    }

    @Override
    public Request send(Buffer data, int destination, int tag) {
        MemorySegment request = Outputs.OF_THREAD.get().request();
        try {
            check((int) SEND.invokeExact(
                    MemorySegment.ofBuffer(data),
                    Primitive.remainingBytes(data),
                    BYTE.value(),
                    destination,
                    tag,
                    communicator.value(),
                    request));
            return new Started(Libmpi.handleIn(request), data);
        } catch (Throwable e) {
            throw failed("send to rank " + destination, e);
        }
    }

    @Override
    public @Nullable Envelope probe(int source, int tag) {
        Outputs outputs = Outputs.OF_THREAD.get();
        int from = source == ANY_SOURCE ? Libmpi.ANY_SOURCE : source;
        try {
            check((int) PROBE.invokeExact(from, tag, communicator.value(), outputs.number(), outputs.status()));
            if (outputs.number().get(JAVA_INT, 0) == 0) {
                return null;
            }
            check((int) COUNT.invokeExact(outputs.status(), BYTE.value(), outputs.number()));
            return new Envelope(
                    outputs.status().get(JAVA_INT, Libmpi.STATUS_SOURCE),
                    outputs.number().get(JAVA_INT, 0));
        } catch (Throwable e) {
            throw failed("probe for a message", e);
        }
    }

    @Override
    public Request receive(Buffer data, int source, int tag) {
        MemorySegment request = Outputs.OF_THREAD.get().request();
        try {
            check((int) RECEIVE.invokeExact(
                    MemorySegment.ofBuffer(data),
                    Primitive.remainingBytes(data),
                    BYTE.value(),
                    source,
                    tag,
                    communicator.value(),
                    request));
            return new Started(Libmpi.handleIn(request), data);
        } catch (Throwable e) {
            throw failed("receive from rank " + source, e);
        }
    }

    @Override
    public Channel duplicate() {
        return duplicateOf(communicator);
    }

    @Override
    public SharedFile openFile(List<Integer> members, Path path, Map<String, String> hints) {
        String action = "open " + path;
        Handle all = Libmpi.create(action, "MPI_Comm_group", communicator);
        Handle writers;
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment ranks = arena.allocateFrom(
                    JAVA_INT, members.stream().mapToInt(Integer::intValue).toArray());
            Handle chosen = Libmpi.create(action, "MPI_Group_incl", all, members.size(), ranks);
            writers = Libmpi.create(action, "MPI_Comm_create_group", communicator, chosen, FILE_TAG);
            Libmpi.free(action, "MPI_Group_free", chosen);
        } finally {
            Libmpi.free(action, "MPI_Group_free", all);
        }
        return new ForeignFile(writers, path, hints);
    }

    @Override
    public void close() {
        if (!closed.getAndSet(true) && !ForeignTransport.isFinalised()) {
            Libmpi.free("free a communicator", "MPI_Comm_free", communicator);
        }
    }

    /** Holds the buffer, whose memory would otherwise be freed under MPI. */
    private static final class Started implements Request {
        private final Buffer data;
        private long handle;

        Started(long handle, Buffer data) {
            this.handle = handle;
            this.data = data;
        }

        @Override
        public boolean test() {
            Outputs outputs = Outputs.OF_THREAD.get();
            Libmpi.putHandle(outputs.request(), handle);
            try {
                check((int) TEST.invokeExact(outputs.request(), outputs.number(), outputs.status()));
                return outputs.number().get(JAVA_INT, 0) != 0;
            } catch (Throwable e) {
                throw failed("complete a message", e);
            } finally {
                handle = Libmpi.handleIn(outputs.request());
                Reference.reachabilityFence(data);
            }
        }
    }
}
