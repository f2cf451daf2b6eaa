package io.github.camelmpi.hdf5.write;

import io.github.camelmpi.api.CollectiveException;
import io.github.camelmpi.api.Communicator;
import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.Reduction;
import io.github.camelmpi.collective.ParallelFile;
import java.nio.ByteBuffer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes this rank's blocks with MPI-IO. Collective writes go in rounds: each rank brings its next full block, of
 * whichever dataset, and one that has none left joins with an empty block until all are done.
 */
final class BlockWriter {

    private static final ByteBuffer NOTHING = ByteBuffer.allocateDirect(1).limit(0);

    private final WriteOrder order;
    private final Communicator ranks;
    private final boolean collective;
    private final ParallelFile file;

    /** Opens the file. Every rank must, with the same mode. */
    BlockWriter(WriteOrder order, Communicator ranks, boolean collective) {
        this.order = order;
        this.ranks = ranks;
        this.collective = collective;
        this.file = ParallelFile.open(ranks, order.draft(), order.hints());
    }

    /**
     * Whether collective writes report their failures in a process with this environment. Open MPI's aggregating
     * writers return a full count even when the disk is full; our own launchers turn them off, but a user's may not.
     */
    static boolean collectiveIsHonest(Map<String, String> environment) {
        boolean underMpi = environment.containsKey("OMPI_COMM_WORLD_SIZE") || environment.containsKey("PMIX_RANK");
        return !underMpi
                || environment.getOrDefault("OMPI_MCA_fcoll", "").equals("individual")
                || environment.getOrDefault("OMPI_MCA_io", "").matches("romio\\w*|\\^ompio");
    }

    void write(long offset, ByteBuffer block) {
        if (Thread.currentThread().isInterrupted()) {
            throw new MpiException("the write of " + order.target() + " was interrupted");
        }
        if (collective) {
            anyHasBlock(true);
        }
        int written;
        try {
            written = collective ? file.writeAtAll(offset, block) : file.writeAt(offset, block);
        } catch (CollectiveException e) {
            throw e;
        } catch (MpiException e) {
            throw failed(e.getMessage(), e);
        }
        if (written != block.remaining()) {
            throw failed("only " + Math.max(written, 0) + " of " + block.remaining() + " bytes were written", null);
        }
    }

    /** MPI does not pass on the system's reason, so this names the likely one. */
    private MpiException failed(@Nullable String symptom, @Nullable Throwable cause) {
        String free = Draft.size(order.staging().toFile().getUsableSpace());
        return new MpiException(
                "cannot write " + order.target() + ": is the disk full, or a quota used up? It has " + free + " free ("
                        + symptom + ")",
                cause);
    }

    /** Says that this rank has no more blocks. */
    void finish() {
        while (collective && anyHasBlock(false)) {
            file.writeAtAll(0, NOTHING);
        }
    }

    private boolean anyHasBlock(boolean mine) {
        return ranks.allReduce(mine, Reduction.or());
    }

    void sync() {
        file.sync();
    }

    /** Not for a failed write: the end of the task closes the file then, once all ranks have left it. */
    void close() {
        file.close();
    }
}
