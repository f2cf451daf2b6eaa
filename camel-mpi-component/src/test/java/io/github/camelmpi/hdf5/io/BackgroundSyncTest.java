package io.github.camelmpi.hdf5.io;

import static io.github.camelmpi.hdf5.io.BackgroundSync.STEP_BYTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.api.MpiException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class BackgroundSyncTest {

    @Test
    void oneSyncRunsAtATimeAndOnlyOnceEnoughIsNew() {
        Semaphore disk = new Semaphore(0);
        AtomicInteger syncs = new AtomicInteger();
        BackgroundSync early = new BackgroundSync(() -> {
            disk.acquireUninterruptibly();
            syncs.incrementAndGet();
        });

        early.wrote(STEP_BYTES - 1);
        early.finish();
        assertThat(syncs).hasValue(0);

        early.wrote(1);
        early.wrote(5 * STEP_BYTES);
        disk.release(9);
        early.finish();
        assertThat(syncs).hasValue(1);

        early.wrote(1);
        early.finish();
        assertThat(syncs).hasValue(2);
    }

    @Test
    void noLaterSyncHidesOneThatFailed() {
        AtomicInteger syncs = new AtomicInteger();
        BackgroundSync early = new BackgroundSync(() -> {
            if (syncs.incrementAndGet() == 1) {
                throw new MpiException("cannot sync out.h5");
            }
        });

        early.wrote(STEP_BYTES);

        assertThatThrownBy(early::finish).isInstanceOf(MpiException.class).hasMessage("cannot sync out.h5");
        assertThatThrownBy(() -> early.wrote(STEP_BYTES)).hasMessage("cannot sync out.h5");
        assertThat(syncs).hasValue(1);
    }
}
