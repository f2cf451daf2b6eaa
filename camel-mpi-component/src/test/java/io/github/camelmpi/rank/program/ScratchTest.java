package io.github.camelmpi.rank.program;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScratchTest {

    @Test
    void aNewRankRemovesWhatADeadOneLeftAndNothingElse(@TempDir Path parent) throws IOException {
        Path abandoned = Files.createDirectory(parent.resolve("camel-mpi-results-0-1"));
        Path justMade = Files.createDirectory(parent.resolve("camel-mpi-results-0-2"));
        Files.createFile(abandoned.resolve("lock"));
        Files.createFile(abandoned.resolve("result-1.json"));
        Files.createFile(justMade.resolve("lock"));
        try (Scratch living = Scratch.create(parent)) {
            Files.setLastModifiedTime(abandoned, FileTime.fromMillis(0));
            Files.setLastModifiedTime(living.folder(), FileTime.fromMillis(0));
            Files.setLastModifiedTime(justMade, FileTime.fromMillis(System.currentTimeMillis() + 600_000));
            Scratch.create(parent).close();

            assertThat(abandoned).doesNotExist();
            assertThat(justMade).exists();
            assertThat(living.folder()).exists();
        }
    }
}
