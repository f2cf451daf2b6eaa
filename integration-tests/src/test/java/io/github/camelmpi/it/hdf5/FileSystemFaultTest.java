package io.github.camelmpi.it.hdf5;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.api.WriteResult;
import io.github.camelmpi.it.collective.Platforms;
import io.github.camelmpi.it.hdf5.Tasks.Slab;
import io.github.camelmpi.world.LauncherKind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** These mount small file systems of their own, which takes root. */
@Tag("full")
class FileSystemFaultTest {

    @TempDir
    Path folder;

    @TempDir
    Path scratch;

    @ParameterizedTest
    @CsvSource({"OMPI_MCA_fcoll,individual", "OMPI_MCA_fcoll,vulcan", "OMPI_MCA_io,^ompio", "MPICH,1"})
    void aDiskThatFillsInMidWriteFailsItWithEveryWriter(String variable, String value) throws Exception {
        H5py.run("mount", "-t", "tmpfs", "-o", "size=24m", "tmpfs", folder.toString());
        try (Ranks ranks = new Ranks(LauncherKind.MPIRUN, 4, world -> {
            if (variable.equals("MPICH")) {
                Platforms.mpich(world);
            } else {
                world.setEnvironment(Map.of(variable, value));
            }
        })) {
            Path file = Files.writeString(folder.resolve("out.h5"), "older");
            for (String mode : List.of("true", "false", "uncounted")) {
                Path gates = Files.createDirectory(scratch.resolve(mode));
                Slab slab = new Slab(4096, 128, 0, !mode.equals("uncounted"), gates + "/gate");
                CompletableFuture<WriteResult> write = ranks.startWrite(
                        "Matrix",
                        file,
                        "blockSize=262144&collective=" + !mode.equals("false"),
                        Collections.nCopies(4, slab));
                Ranks.await(
                        "all are halfway",
                        () -> write.isDone() || Ranks.names(gates).size() == 4);
                Path filler = Files.write(folder.resolve("filler"), new byte[14 << 20]);
                Files.createFile(gates.resolve("gate"));

                assertThatThrownBy(write::get).hasMessageFindingMatch("disk full|No space left");

                Files.delete(filler);
                assertThat(file).hasContent("older");
                assertThat(Ranks.names(folder)).containsExactly("out.h5");
            }
            ranks.write("", file, "", List.of(1, 2));
            H5py.check(file, "same(f['data'], [1, 2], 'i8')");
        } finally {
            H5py.run("umount", folder.toString());
        }
    }

    @Test
    void aFolderThatOneRankCannotSeeIsNamed() throws Exception {
        Path real = Path.of(System.getProperty("java.home"), "bin", "java");
        Path java = Files.writeString(scratch.resolve("java"), """
                #!/bin/sh
                [ "$OMPI_COMM_WORLD_RANK" = 1 ] || exec '%1$s' "$@"
                exec unshare --mount sh -c 'mount -t tmpfs tmpfs "$0" && exec "$@"' '%2$s' '%1$s' "$@"
                """.formatted(real, folder));
        Files.setPosixFilePermissions(java, PosixFilePermissions.fromString("rwx------"));
        Path file = Files.writeString(folder.resolve("out.h5"), "older");

        try (Ranks ranks = new Ranks(LauncherKind.MPIRUN, 3, world -> world.setJava(java.toString()))) {
            assertThatThrownBy(() -> ranks.write("", file, "", List.of(1, 2, 3)))
                    .hasMessageContainingAll("rank 1", "lacks the folder " + folder);
        }

        assertThat(file).hasContent("older");
        assertThat(Ranks.names(folder)).containsExactly("out.h5");
    }
}
