package io.github.camelmpi.hdf5.io;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.support.concurrent.Daemons;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

/**
 * Syncs in the background while a rank writes. Linux would leave the disk idle until a tenth of the memory is dirty, and
 * the last sync would then wait for all of it.
 */
final class BackgroundSync {

    static final long STEP_BYTES = 32 << 20;

    private final Runnable sync;
    private CompletableFuture<?> latest = CompletableFuture.completedFuture(true);
    private long unsynced;

    BackgroundSync(Runnable sync) {
        this.sync = sync;
    }

    /** Never waits. Starts a sync if enough is new, and the one before has succeeded. */
    void wrote(long bytes) {
        unsynced += bytes;
        if (unsynced >= STEP_BYTES && latest.isDone()) {
            finish();
            unsynced = 0;
            latest = CompletableFuture.runAsync(sync, work -> Daemons.start("camel-mpi-sync", work));
        }
    }

    /** Waits for the latest sync, and throws what it threw: a later one might not hear of that failure again. */
    void finish() {
        try {
            latest.get();
        } catch (ExecutionException e) {
            Throwable failure = e.getCause() == null ? e : e.getCause();
            throw new MpiException(String.valueOf(failure.getMessage()), failure);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new MpiException("the write was interrupted", e);
        }
    }
}
