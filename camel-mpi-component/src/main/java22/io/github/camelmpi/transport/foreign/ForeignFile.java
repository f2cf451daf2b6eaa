package io.github.camelmpi.transport.foreign;

import static java.lang.foreign.ValueLayout.ADDRESS;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.transport.SharedFile;
import io.github.camelmpi.transport.foreign.Libmpi.Handle;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Map;

/** An {@code MPI_File}, on a communicator that it owns. */
final class ForeignFile implements SharedFile {

    private final Handle writers;
    private final Path path;
    private final MemorySegment file;

    ForeignFile(Handle writers, Path path, Map<String, String> hints) {
        this.writers = writers;
        this.path = path;
        String action = "open " + path;
        Handle info = Libmpi.create(action, "MPI_Info_create");
        try (Arena arena = Arena.ofConfined()) {
            hints.forEach((key, value) ->
                    Libmpi.call(action, "MPI_Info_set", info, arena.allocateFrom(key), arena.allocateFrom(value)));
            // ROMIO takes what comes before a colon for the name of a driver.
            String name = Libmpi.MPICH && path.toString().contains(":") ? "ufs:" + path : path.toString();
            this.file = Libmpi.callWith(
                            arena.allocate(ADDRESS),
                            action,
                            "MPI_File_open",
                            writers,
                            arena.allocateFrom(name),
                            Libmpi.MODE_WRONLY,
                            info)
                    .get(ADDRESS, 0);
        } catch (MpiException e) {
            Libmpi.free(action, "MPI_Comm_free", writers);
            throw e;
        } finally {
            Libmpi.free(action, "MPI_Info_free", info);
        }
    }

    @Override
    public int write(long offset, ByteBuffer data, boolean collective) {
        String action = "write " + path;
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment status = arena.allocate(Libmpi.STATUS_BYTES, Long.BYTES);
            Libmpi.call(
                    action,
                    collective ? "MPI_File_write_at_all" : "MPI_File_write_at",
                    file,
                    offset,
                    MemorySegment.ofBuffer(data),
                    data.remaining(),
                    Libmpi.BYTE,
                    status);
            return Libmpi.query(action, "MPI_Get_count", status, Libmpi.BYTE);
        }
    }

    @Override
    public void sync() {
        Libmpi.call("sync " + path, "MPI_File_sync", file);
    }

    @Override
    public void close() {
        try (Arena arena = Arena.ofConfined()) {
            Libmpi.call("close " + path, "MPI_File_close", arena.allocateFrom(ADDRESS, file));
        } finally {
            Libmpi.free("close " + path, "MPI_Comm_free", writers);
        }
    }
}
