package io.github.camelmpi.transport.openmpi;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.transport.Transport;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/** MPI through Open MPI's Java bindings. */
public final class OpenMpiTransport {

    private OpenMpiTransport() {}

    /** All the ranks of the job. */
    public static Transport open() {
        try {
            if (MPI.isFinalized()) {
                throw new MpiException("MPI has been finalised in this JVM, and cannot start twice");
            }
            boolean first = !MPI.isInitialized();
            if (first) {
                MPI.InitThread(new String[0], MPI.THREAD_MULTIPLE);
            }
            return over(MPI.COMM_WORLD, first);
        } catch (MPIException e) {
            throw failed("initialise MPI", e);
        }
    }

    /** The ranks of an {@link Intracomm}. */
    public static Transport adopt(Object communicator) {
        if (!(communicator instanceof Intracomm given)) {
            throw new InvalidInputException(
                    "the communicator is a " + communicator.getClass().getName() + ", expected an mpi.Intracomm");
        }
        try {
            if (!MPI.isInitialized() || MPI.isFinalized() || given.isNull()) {
                throw new InvalidInputException("the communicator is null or freed, or MPI is not initialised");
            }
            return over(given, false);
        } catch (MPIException e) {
            throw failed("use the communicator", e);
        }
    }

    static MpiException failed(String action, MPIException cause) {
        return new MpiException("cannot " + action + ": " + cause.getMessage(), cause);
    }

    private static Transport over(Intracomm communicator, boolean ownsMpi) throws MPIException {
        if (MPI.queryThread() != MPI.THREAD_MULTIPLE) {
            throw new MpiException("MPI was initialised without THREAD_MULTIPLE, which camel-mpi needs:"
                    + " call MPI.InitThread(args, MPI.THREAD_MULTIPLE)");
        }
        // A duplicate leaves the caller's traffic and error handler as they are.
        return new Transport(new OpenMpiChannel(communicator.dup()), ownsMpi ? OpenMpiTransport::finalise : () -> {});
    }

    private static void finalise() {
        try {
            if (!MPI.isFinalized()) {
                MPI.Finalize();
            }
        } catch (MPIException e) {
            throw failed("finalise MPI", e);
        }
    }
}
