package io.github.camelmpi.transport.foreign;

import static java.lang.foreign.MemorySegment.NULL;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.transport.Channel;
import io.github.camelmpi.transport.Transport;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.slf4j.LoggerFactory;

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
        Channel world = ForeignChannel.duplicateOf(Libmpi.COMM_WORLD);
        if (first) {
            unlinkSharedMemory();
        }
        return new Transport(world, first ? ForeignTransport::finalise : () -> {});
    }

    /**
     * MPICH removes its file in /dev/shm only as it is finalised, so each killed job would leave megabytes in the machine's
     * memory. Once a communicator has been made, all ranks have the file mapped, and none needs its name.
     */
    private static void unlinkSharedMemory() {
        try {
            for (String mapping : Files.readAllLines(Path.of("/proc/self/maps"), StandardCharsets.ISO_8859_1)) {
                int name = mapping.indexOf("/dev/shm/mpich_shm_");
                if (name >= 0) {
                    Files.deleteIfExists(Path.of(mapping.substring(name)));
                }
            }
        } catch (IOException e) {
            LoggerFactory.getLogger(ForeignTransport.class).debug("Leaving MPICH's shared memory to MPICH", e);
        }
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
