package io.github.camelmpi.hdf5.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PreallocationTest {

    private static final long SIZE = 200_000_001;

    @Test
    void aLargeFileGetsItsBlocksAndKeepsItsContent(@TempDir Path folder) throws Exception {
        assumeTrue(Files.getFileStore(folder).type().equals("ext4"));
        Path path = folder.resolve("a file.h5");
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
            file.writeUTF("head");
            file.setLength(SIZE);
            assertThat(allocated(path)).isLessThan(SIZE);

            Preallocation.attempt(path);

            assertThat(allocated(path)).isGreaterThanOrEqualTo(SIZE);
            assertThat(path).hasSize(SIZE);
            file.seek(0);
            assertThat(file.readUTF()).isEqualTo("head");
        }
    }

    private static long allocated(Path file) throws Exception {
        Process stat = new ProcessBuilder("stat", "--format=%b", file.toString()).start();
        return 512 * Long.parseLong(new String(stat.getInputStream().readAllBytes()).strip());
    }
}
