package io.github.camelmpi.support.folder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LeaseTest {

    private static final Duration QUICK = Duration.ofMillis(10);

    @TempDir
    Path folder;

    @Test
    void aLeaseThatIsRenewedIsRefusedAndNamesItsHolder() throws IOException {
        Path file = folder.resolve("lease");
        try (Lease held = Lease.tryAcquire(file, QUICK).orElseThrow()) {
            assertThat(Lease.tryAcquire(file, Lease.RENEWAL)).isEmpty();
            assertThat(Lease.holder(file))
                    .startsWith("process " + ProcessHandle.current().pid() + " on ");
            held.check();
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aLeaseOfAnotherMachineIsTakenOverOnceItIsSeenNotToBeRenewed() throws IOException {
        Path file = OtherProcess.leaseFromElsewhere(folder.resolve("lease"));
        assertThat(Lease.holder(file)).isEqualTo("process 4242 on node7");

        Lease.tryAcquire(file, QUICK).orElseThrow().close();

        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void ofManyThatFindALeaseExpiredOneGetsIt() throws Exception {
        Path file = OtherProcess.leaseFromElsewhere(folder.resolve("lease"));
        Files.setLastModifiedTime(file, FileTime.fromMillis(0));
        Callable<Optional<Lease>> take = () -> Lease.tryAcquire(file, Lease.RENEWAL);
        ExecutorService threads = Executors.newFixedThreadPool(8);
        List<Lease> taken = new ArrayList<>();
        for (Future<Optional<Lease>> attempt : threads.invokeAll(Collections.nCopies(8, take))) {
            attempt.get().ifPresent(taken::add);
        }
        threads.shutdown();

        assertThat(taken).hasSize(1);
        taken.get(0).close();
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aHolderLearnsThatItWasReplacedAndLeavesItsSuccessorsLease() throws IOException {
        Path file = folder.resolve("lease");
        try (Lease held = Lease.tryAcquire(file, Duration.ofMillis(200)).orElseThrow()) {
            await().atMost(Duration.ofMinutes(1)).untilAsserted(() -> {
                OtherProcess.leaseFromElsewhere(file);
                assertThatThrownBy(held::check).hasMessageContaining("has taken over " + folder);
            });
        }
        assertThat(Lease.holder(file)).isEqualTo("process 4242 on node7");
    }

    @Test
    void aFolderIsRefusedWhileAnotherProcessLivesAndFreeAsSoonAsItIsKilled() throws IOException {
        try (OtherProcess other = OtherProcess.locking(folder)) {
            assertThat(FolderLock.tryAcquire(folder)).isEmpty();
            assertThat(FolderLock.holder(folder))
                    .startsWith("process " + other.process().pid() + " on ");
        }
        // A holder that had to be watched would outlast the test.
        try (FolderLock lock = FolderLock.tryAcquire(folder.toRealPath().resolve(".lock"), Duration.ofHours(1))
                .orElseThrow()) {
            assertThat(FolderLock.tryAcquire(folder)).isEmpty();
            assertThat(FolderLock.holder(folder)).isEqualTo("another run in this process");
            lock.check();
        }
        assertThat(folder.toFile().list()).containsExactly(".lock");
    }

    @Test
    void aFolderIsRefusedWhileItsHolderLivesEvenIfItsFileLockIsNotSeen() throws IOException {
        try (OtherProcess other = OtherProcess.locking(folder)) {
            Files.delete(other.folder().resolve(".lock"));

            assertThat(FolderLock.tryAcquire(folder)).isEmpty();
        }
    }
}
