package io.github.camelmpi.component.hdf5;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PublishingTest {

    @TempDir
    Path folder;

    @Test
    void failDoesNotReplaceAFileThatAppearedDuringTheWrite() throws Exception {
        assertOvertaken(FileExist.Fail, "exists, and fileExist is Fail");
    }

    @Test
    void appendDoesNotReplaceAFileThatAppearedOrChangedDuringTheWrite() throws Exception {
        assertOvertaken(FileExist.Append, "was changed by another writer");
        Files.writeString(folder.resolve("out.h5"), "older");
        assertOvertaken(FileExist.Append, "was changed by another writer");
    }

    private void assertOvertaken(FileExist fileExist, String message) throws Exception {
        Path file = folder.resolve("out.h5");
        try (TargetFile target = TargetFile.claim(file, fileExist)) {
            Files.writeString(file, "the other's");
            Path draft = Files.writeString(folder.resolve("draft"), "ours");

            assertThatThrownBy(() -> target.publish(draft, true, () -> {})).hasMessageContaining(message);
        }
        assertThat(file).hasContent("the other's");
    }
}
