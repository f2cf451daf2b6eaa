package io.github.camelmpi.collective;

import io.github.camelmpi.api.CollectiveException;
import io.github.camelmpi.api.Communicator;
import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.collective.messaging.ProcessGroup;
import io.github.camelmpi.transport.SharedFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Map;

/**
 * MPI-IO on a communicator. The members commit to collective calls before they enter MPI, so none is left there by
 * one that failed. A task that fails should not close the file: that is done when its members have left the run.
 *
 * <p>An error of the file system is thrown on the rank that met it, and leaves the communicator usable.
 */
public final class ParallelFile {

    private static final ByteBuffer NOTHING = ByteBuffer.allocateDirect(1).limit(0);

    private final GroupCommunicator communicator;
    private final String name;
    private final SharedFile file;
    private int pendingWrites;

    private ParallelFile(GroupCommunicator communicator, String name, SharedFile file) {
        this.communicator = communicator;
        this.name = name;
        this.file = file;
    }

    /** Opens an existing file for writing. Every member calls it, and it succeeds on all or on none. */
    public static ParallelFile open(Communicator members, Path path, Map<String, String> hints) {
        GroupCommunicator communicator = (GroupCommunicator) members;
        ProcessGroup group = communicator.group();
        String name = String.valueOf(path.getFileName());
        String call = "the opening of " + name;
        communicator.commit(call);
        SharedFile file;
        try {
            file = communicator.session().runtime.channel.openFile(group.members(), path, hints);
        } catch (MpiException e) {
            group.allSucceeded(call, false);
            throw e;
        }
        if (!group.allSucceeded(call, true)) {
            // The handle is lost: closing it would wait for the members that have none.
            throw new CollectiveException("another member could not open " + path, true);
        }
        communicator.session().openFiles.add(file);
        return new ParallelFile(communicator, name, file);
    }

    /**
     * Whether ROMIO serves this file, however Open MPI came to choose it. Open MPI 4 names the component neither in the
     * file's hints nor through any call, but only ROMIO checks the offset of an empty write.
     */
    public boolean isServedByRomio() {
        try {
            file.write(-1, NOTHING, false);
            return false;
        } catch (MpiException refused) {
            return true;
        }
    }

    /** Every member promises so many calls of {@link #writeAtAll}. One that fails must {@link #completeWrites}. */
    public void commitToWrites(int calls) {
        communicator.commit("a write to " + name);
        pendingWrites = calls;
    }

    public boolean hasPendingWrites() {
        return pendingWrites > 0;
    }

    /** One of the promised writes, of a direct buffer that may be empty. Returns the bytes written. */
    public int writeAtAll(long offset, ByteBuffer data) {
        if (pendingWrites == 0) {
            throw new IllegalStateException("the members have not committed to a write to " + name);
        }
        pendingWrites--;
        return file.write(offset, data, true);
    }

    /** Makes the rest of the promised writes, empty. */
    public void completeWrites() {
        while (hasPendingWrites()) {
            writeAtAll(0, NOTHING);
        }
    }

    /** Writes a direct buffer alone. Returns the bytes written. */
    public int writeAt(long offset, ByteBuffer data) {
        return file.write(offset, data, false);
    }

    /** Forces the writes to storage. Every member calls it. */
    public void sync() {
        communicator.commit("the sync of " + name);
        file.sync();
    }

    /** Every member calls it. */
    public void close() {
        communicator.commit("the closing of " + name);
        if (communicator.session().openFiles.remove(file)) {
            file.close();
        }
    }
}
