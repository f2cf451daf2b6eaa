package io.github.camelmpi.transport.openmpi;

import static io.github.camelmpi.transport.openmpi.OpenMpiChannel.fromPosition;
import static io.github.camelmpi.transport.openmpi.OpenMpiTransport.failed;

import io.github.camelmpi.transport.SharedFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Map;
import mpi.File;
import mpi.Info;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Status;

/** MPI-IO through the bindings, on a communicator that it owns. */
final class OpenMpiFile implements SharedFile {

    private final Intracomm writers;
    private final Path path;
    private final File file;

    OpenMpiFile(Intracomm writers, Path path, Map<String, String> hints) throws MPIException {
        this.writers = writers;
        this.path = path;
        Info info = new Info();
        try {
            for (Map.Entry<String, String> hint : hints.entrySet()) {
                info.set(hint.getKey(), hint.getValue());
            }
            this.file = new File(writers, path.toString(), MPI.MODE_WRONLY, info);
        } catch (MPIException e) {
            writers.free();
            throw e;
        } finally {
            info.free();
        }
    }

    @Override
    public int write(long offset, ByteBuffer data, boolean collective) {
        try {
            Status status = collective
                    ? file.writeAtAll(offset, fromPosition(data), data.remaining(), MPI.BYTE)
                    : file.writeAt(offset, fromPosition(data), data.remaining(), MPI.BYTE);
            return status.getCount(MPI.BYTE);
        } catch (MPIException e) {
            throw failed("write " + path, e);
        }
    }

    @Override
    public void sync() {
        try {
            file.sync();
        } catch (MPIException e) {
            throw failed("sync " + path, e);
        }
    }

    @Override
    public void close() {
        try {
            try {
                file.close();
            } finally {
                writers.free();
            }
        } catch (MPIException e) {
            throw failed("close " + path, e);
        }
    }
}
