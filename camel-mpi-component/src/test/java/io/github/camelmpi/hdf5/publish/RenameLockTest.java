package io.github.camelmpi.hdf5.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The lock uses no file lock and no shared memory, so threads stand for hosts. */
class RenameLockTest {

    @TempDir
    Path folder;

    @TempDir
    Path drafts;

    private Path draft(String content) throws Exception {
        return Files.writeString(Files.createTempFile(drafts, "draft", ""), content);
    }

    @Test
    void hostsThatCheckAndRenameUnderItLoseNoUpdate() throws Exception {
        Path file = Files.writeString(folder.resolve("out.h5"), "");
        Callable<Boolean> addTen = () -> {
            for (int added = 0; added < 10; ) {
                String before = Files.readString(file);
                try (RenameLock lock = RenameLock.acquire(draft(before + "x"), file, Duration.ofMinutes(2))) {
                    if (Files.readString(file).equals(before)) {
                        Thread.yield();
                        lock.rename();
                        added++;
                    }
                }
            }
            return true;
        };
        ExecutorService hosts = Executors.newFixedThreadPool(4);
        try {
            for (Future<Boolean> host : hosts.invokeAll(Collections.nCopies(4, addTen))) {
                host.get();
            }
        } finally {
            hosts.shutdown();
        }

        assertThat(file).hasContent("x".repeat(40));
        assertThat(folder.toFile().list()).containsExactly("out.h5");
        assertThat(drafts).isEmptyDirectory();
    }

    @Test
    void aHolderThatWasTakenForDeadCannotPublish() throws Exception {
        Path file = folder.resolve("out.h5");

        try (RenameLock slow = RenameLock.acquire(draft("slow"), file, Duration.ZERO);
                RenameLock next = RenameLock.acquire(draft("next"), file, Duration.ZERO)) {
            assertThatThrownBy(slow::rename).isInstanceOf(NoSuchFileException.class);
            slow.close();
            next.rename();
        }

        assertThat(file).hasContent("next");
        assertThat(folder.toFile().list()).containsExactly("out.h5");
    }
}
