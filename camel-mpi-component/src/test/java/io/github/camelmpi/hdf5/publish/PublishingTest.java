package io.github.camelmpi.hdf5.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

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

    @ParameterizedTest
    @CsvSource({"Override, false", "Override, true", "Fail, false", "Append, false", "Append, true"})
    void aWriteWhoseCommitIsRefusedChangesNothing(FileExist fileExist, boolean exists) throws Exception {
        Path file = folder.resolve("out.h5");
        if (exists) {
            Files.writeString(file, "older");
        }
        TargetFile target = TargetFile.claim(file, fileExist, false);
        Path draft = Files.writeString(folder.resolve("draft"), "ours");
        Runnable refused = () -> {
            throw new CancellationException();
        };

        assertThatThrownBy(() -> target.publish(draft, true, refused)).isInstanceOf(CancellationException.class);
        assertThat(Files.exists(file) ? Files.readString(file) : null).isEqualTo(exists ? "older" : null);
    }

    private void assertOvertaken(FileExist fileExist, String message) throws Exception {
        Path file = folder.resolve("out.h5");
        TargetFile target = TargetFile.claim(file, fileExist, false);
        Files.writeString(file, "the other's");
        Path draft = Files.writeString(folder.resolve("draft"), "ours");

        assertThatThrownBy(() -> target.publish(draft, true, () -> {})).hasMessageContaining(message);
        assertThat(file).hasContent("the other's");
    }

    @ParameterizedTest
    @EnumSource(FileExist.class)
    void aRankThatDiedAfterPublishingFindsItsFilePublishedOnItsNextTry(FileExist fileExist) throws Exception {
        Path file = folder.resolve("out.h5");
        if (fileExist != FileExist.Fail) {
            Files.writeString(file, "older");
        }
        ClaimTask.Claim claim =
                new ClaimTask().run(new ClaimTask.Request(file, fileExist, false, folder.resolve("world")), null);
        PublishTask.Request request = new PublishTask.Request(
                claim.target(), Files.writeString(claim.staging().resolve("draft"), "ours"), true);

        assertThat(new PublishTask().run(request, null)).isEqualTo(4);
        assertThat(new PublishTask().run(request, null)).isEqualTo(4);
        assertThat(file).hasContent("ours");
    }

    @Test
    void aClaimRemovesTheDraftsOfWorldsThatAreGoneAndNoOthers() throws Exception {
        Path dead = claimFor("dead").staging();
        Path live = claimFor("live").staging();
        Files.delete(folder.resolve("dead"));

        claimFor("next");

        assertThat(dead).doesNotExist();
        assertThat(live).exists();
    }

    private ClaimTask.Claim claimFor(String owner) {
        return new ClaimTask()
                .run(
                        new ClaimTask.Request(
                                folder.resolve("out.h5"), FileExist.Override, false, folder.resolve(owner)),
                        null);
    }
}
