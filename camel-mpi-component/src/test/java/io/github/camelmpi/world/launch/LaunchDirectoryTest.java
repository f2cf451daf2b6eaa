package io.github.camelmpi.world.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LaunchDirectoryTest {

    @TempDir
    Path parent;

    @Test
    void itIsOwnerOnlyAndGoesWithItsContentsButNotWhatTheyLinkTo() throws IOException {
        Path kept = Files.createFile(parent.resolve("kept"));
        LaunchDirectory directory = LaunchDirectory.create();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(directory.path())))
                .isEqualTo("rwx------");
        Files.createSymbolicLink(
                Files.createDirectory(directory.path().resolve("a")).resolve("link"), parent);

        directory.close();
        directory.close();

        assertThat(directory.path()).doesNotExist();
        assertThat(kept).exists();
    }

    @Test
    void anotherHostsFolderIsRemovedOnlyOnceThatHostIsDead() throws Exception {
        Process host = startHost();
        try {
            Path theirs = Path.of(host.inputReader().readLine());
            LaunchDirectory.createIn(parent).close();
            assertThat(theirs).exists();

            host.destroyForcibly().waitFor();
            LaunchDirectory.createIn(parent).close();
            assertThat(parent).isEmptyDirectory();
        } finally {
            host.destroyForcibly();
        }
    }

    @Test
    void aSecondFolderInOneProcessDoesNotUnlockTheFirst() throws Exception {
        try (LaunchDirectory first = LaunchDirectory.createIn(parent)) {
            LaunchDirectory.createIn(parent).close();
            Process host = startHost();
            host.getOutputStream().close();

            assertThat(host.waitFor()).isZero();
            assertThat(first.path()).exists();
        }
    }

    private Process startHost() throws IOException {
        return new ProcessBuilder(
                        System.getProperty("java.home") + "/bin/java",
                        "-XX:-UsePerfData",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Host.class.getName(),
                        parent.toString())
                .start();
    }

    static final class Host {
        public static void main(String[] arguments) throws IOException {
            try (LaunchDirectory directory = LaunchDirectory.createIn(Path.of(arguments[0]))) {
                System.out.println(directory.path());
                System.in.read();
            }
        }
    }
}
