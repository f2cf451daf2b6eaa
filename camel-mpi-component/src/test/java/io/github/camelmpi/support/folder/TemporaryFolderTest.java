package io.github.camelmpi.support.folder;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TemporaryFolderTest {

    private static final String PREFIX = "draft-";
    private static final FileTime LONG_AGO = FileTime.fromMillis(0);

    @TempDir
    Path parent;

    @Test
    void itIsOwnerOnlyAndGoesWithItsContentsButNotWhatTheyLinkTo() throws IOException {
        Path kept = Files.createFile(parent.resolve("kept"));
        TemporaryFolder folder = TemporaryFolder.create(parent, PREFIX);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.path())))
                .isEqualTo("rwx------");
        Files.createSymbolicLink(
                Files.createDirectory(folder.path().resolve("a")).resolve("link"), parent);

        folder.close();
        folder.close();

        assertThat(parent.toFile().listFiles()).containsExactly(kept.toFile());
    }

    @Test
    void anotherProcesssFolderIsRemovedOnlyOnceThatProcessIsDead() throws IOException {
        try (OtherProcess other = OtherProcess.withTemporaryFolder(parent, PREFIX)) {
            Files.setLastModifiedTime(other.folder().resolve("owner.lease"), LONG_AGO);
            makeAnother();
            assertThat(other.folder()).exists();

            other.kill();
            makeAnother();
            assertThat(parent).isEmptyDirectory();
        }
    }

    @Test
    void aFolderOfAnotherMachineWhoseLockIsNotSeenHereStaysUntilItsLeaseExpires() throws IOException {
        Path theirs = Files.createDirectory(parent.resolve(PREFIX + "theirs"));
        Files.createFile(theirs.resolve("owner"));
        Path lease = OtherProcess.leaseFromElsewhere(theirs.resolve("owner.lease"));
        Files.setLastModifiedTime(theirs, LONG_AGO);

        makeAnother();
        assertThat(theirs).exists();

        Files.setLastModifiedTime(lease, LONG_AGO);
        makeAnother();
        assertThat(theirs).doesNotExist();
    }

    @Test
    void aFolderWithoutALeaseStaysWhileItIsNewOrLocked() throws IOException {
        Path fresh = Files.createDirectory(parent.resolve(PREFIX + "fresh"));
        Path old = Files.createDirectory(parent.resolve(PREFIX + "old"));
        Path locked = Files.createDirectory(parent.resolve(PREFIX + "locked"));
        Path otherKind = Files.createDirectory(parent.resolve("results"));
        try (FileChannel owner =
                FileChannel.open(locked.resolve("owner"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            owner.lock();
            for (Path folder : new Path[] {old, locked, otherKind}) {
                Files.setLastModifiedTime(folder, LONG_AGO);
            }
            makeAnother();
        }

        assertThat(parent.toFile().listFiles())
                .containsExactlyInAnyOrder(fresh.toFile(), locked.toFile(), otherKind.toFile());
    }

    @Test
    void aSecondFolderInOneProcessLeavesTheFirst() throws IOException {
        try (TemporaryFolder first = TemporaryFolder.create(parent, PREFIX)) {
            makeAnother();
            OtherProcess.withTemporaryFolder(parent, PREFIX).close();

            assertThat(first.path()).exists();
        }
    }

    private void makeAnother() throws IOException {
        TemporaryFolder.create(parent, PREFIX).close();
    }
}
