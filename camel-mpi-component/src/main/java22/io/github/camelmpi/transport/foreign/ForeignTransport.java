package io.github.camelmpi.transport.foreign;

import static java.lang.foreign.MemorySegment.NULL;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.transport.Transport;

/** MPI through its C library. */
public final class ForeignTransport {

    private static final String INITIALISE = "initialise MPI";

    private ForeignTransport() {}

    /** All the ranks of the job. */
    public static Transport open() {
        if (isFinalised()) {
            throw new MpiException("MPI has been finalised in this JVM, and cannot start twice");
        }
        boolean first = Libmpi.query(INITIALISE, "MPI_Initialized") == 0;
        int threads = first
                ? Libmpi.query(INITIALISE, "MPI_Init_thread", NULL, NULL, Libmpi.THREAD_MULTIPLE)
                : Libmpi.query(INITIALISE, "MPI_Query_thread");
        if (threads != Libmpi.THREAD_MULTIPLE) {
            throw new MpiException("MPI was initialised without MPI_THREAD_MULTIPLE, which camel-mpi needs");
        }
        return new Transport(
                ForeignChannel.duplicateOf(Libmpi.COMM_WORLD), first ? ForeignTransport::finalise : () -> {});
    }

    static boolean isFinalised() {
        return Libmpi.query("ask for MPI's state", "MPI_Finalized") != 0;
    }

    private static void finalise() {
        if (!isFinalised()) {
            Libmpi.call("finalise MPI", "MPI_Finalize");
        }
    }
}
