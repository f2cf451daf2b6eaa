package io.github.camelmpi.hdf5.io;

import io.github.camelmpi.api.CollectiveException;
import io.github.camelmpi.api.Communicator;
import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.Reduction;
import io.github.camelmpi.collective.ParallelFile;
import io.github.camelmpi.flavour.RankEnvironment;
import io.github.camelmpi.hdf5.request.WriteRequest;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Writes this rank's blocks with MPI-IO. Collective writes go in rounds of so many calls: each rank brings its next full
 * blocks, of whichever dataset, and makes the calls that it has no block for empty, until all are done.
 */
public final class BlockWriter implements AutoCloseable {

    /** The calls per round that stand for no collective writes at all. */
    private static final int INDEPENDENT = 0;

    /** Lets one rank compute while another writes, where in step they would all do one and then the other. */
    private static final int CALLS_PER_ROUND = 64;

    /** A slow rank ends its round after this long, since only between rounds does it hear of another's failure. */
    private static final long ROUND_NANOS = 100_000_000;

    private final WriteRequest request;
    private final Communicator ranks;
    private final int callsPerRound;
    private final ParallelFile file;
    private final BackgroundSync backgroundSync;
    private long roundStart;

    /** Opens the file. Every rank must. */
    public BlockWriter(WriteRequest request, Path path, Communicator ranks) {
        this.request = request;
        this.ranks = ranks;
        this.file = ParallelFile.open(ranks, path, request.hints());
        this.callsPerRound =
                request.collective() ? ranks.allReduce(mostCallsPerRound(), Reduction.<Integer>min()) : INDEPENDENT;
        this.backgroundSync = new BackgroundSync(() -> syncIfLocal(path, request));
    }

    /**
     * The most calls per round that suit this process. ROMIO waits for the other ranks inside each call, where nothing
     * can release it, so they agree before every one.
     */
    private int mostCallsPerRound() {
        if (file.isServedByRomio()) {
            return 1;
        }
        return RankEnvironment.hasSafeCollectiveWriter(System.getenv()) ? CALLS_PER_ROUND : INDEPENDENT;
    }

    public boolean isCollective() {
        return callsPerRound != INDEPENDENT;
    }

    public void write(long offset, ByteBuffer block) {
        if (Thread.currentThread().isInterrupted()) {
            throw new MpiException("the write of " + request.target() + " was interrupted");
        }
        boolean collective = isCollective();
        if (collective && (!file.hasPendingWrites() || System.nanoTime() - roundStart > ROUND_NANOS)) {
            nextRound(true);
        }
        int written;
        try {
            written = collective ? file.writeAtAll(offset, block) : file.writeAt(offset, block);
        } catch (MpiException e) {
            throw failed(e.getMessage(), e);
        }
        if (written != block.remaining()) {
            throw failed("only " + Math.max(written, 0) + " of " + block.remaining() + " bytes were written", null);
        }
        if (request.sync()) {
            backgroundSync.wrote(written);
        }
    }

    /** The servers of a shared file system are spared the many syncs of many ranks. */
    private static void syncIfLocal(Path path, WriteRequest request) {
        if (FileStores.isExt4(path)) {
            FileStores.sync(path, request);
        }
    }

    /** MPI does not pass on the system's reason, so this names the likely one. */
    private MpiException failed(@Nullable String symptom, @Nullable Throwable cause) {
        String free = FileStores.size(request.staging().toFile().getUsableSpace());
        return new MpiException(
                "cannot write " + request.target() + ": is the disk full, or a quota used up? It has " + free
                        + " free (" + symptom + ")",
                cause);
    }

    /** Says that this rank has no more blocks. */
    public void finish() {
        boolean othersWrite = isCollective();
        while (othersWrite) {
            othersWrite = nextRound(false);
        }
    }

    /** Ends the round, and begins another if any rank has a block. */
    private boolean nextRound(boolean hasBlock) {
        file.completeWrites();
        boolean any = ranks.allReduce(hasBlock, Reduction.or());
        if (any) {
            file.commitToWrites(callsPerRound);
            roundStart = System.nanoTime();
        }
        return any;
    }

    public void sync() {
        backgroundSync.finish();
        try {
            file.sync();
        } catch (CollectiveException another) {
            throw another;
        } catch (MpiException e) {
            throw failed(e.getMessage(), e);
        }
    }

    /** Not for a failed write: the end of the task closes the file then, once all ranks have left it. */
    public void closeFile() {
        file.close();
    }

    /** Makes the calls that the other ranks still count on, if this one has failed in mid-round. */
    @Override
    public void close() {
        file.completeWrites();
    }
}
