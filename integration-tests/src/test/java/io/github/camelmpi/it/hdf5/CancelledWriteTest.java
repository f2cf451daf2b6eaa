package io.github.camelmpi.it.hdf5;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.api.WorkCancelledException;
import io.github.camelmpi.api.WriteInput;
import io.github.camelmpi.api.WriteResult;
import io.github.camelmpi.world.LauncherKind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CancelledWriteTest {

    /** Half of the cancels come as the last row is made, and half the moment the file is there. */
    @ParameterizedTest
    @ValueSource(strings = {"Override", "Append"})
    void aCancelledExchangeHasNoFileAndAFileHasASuccessfulExchange(String fileExist, @TempDir Path root)
            throws Exception {
        try (Ranks ranks = new Ranks(LauncherKind.EMBEDDED, 1)) {
            for (int i = 0; i < 40; i++) {
                Path folder = Files.createDirectory(root.resolve("try" + i));
                Path file = folder.resolve("out.h5");
                CompletableFuture<Boolean> lastRow = new CompletableFuture<>();
                WriteInput input = WriteInput.of(List.of(1)).withProgress((done, total) -> lastRow.complete(true));

                CompletableFuture<WriteResult> write = ranks.startWrite("echo", file, "fileExist=" + fileExist, input);
                while (!write.isDone() && !(i % 2 == 0 ? lastRow.isDone() : Files.exists(file))) {
                    Thread.yield();
                }
                Object cancelled = ranks.request("mpi:cancel:echo", null, Map.of());
                Throwable failure = write.handle((result, error) -> error).get();
                Ranks.await("the draft is gone", () -> List.of("out.h5").containsAll(Ranks.names(folder)));

                if (cancelled.equals(1)) {
                    assertThat(failure).isInstanceOf(WorkCancelledException.class);
                    assertThat(file).doesNotExist();
                } else {
                    assertThat(failure).isNull();
                    assertThat(file).exists();
                }
            }
        }
    }
}
