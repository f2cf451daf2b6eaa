package io.github.camelmpi.it.hdf5;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.api.RankLostException;
import io.github.camelmpi.api.WriteResult;
import io.github.camelmpi.it.hdf5.Tasks.Slab;
import io.github.camelmpi.world.LauncherKind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MpirunHdf5Test extends Hdf5Contract {

    @Override
    LauncherKind launcher() {
        return LauncherKind.MPIRUN;
    }

    @Test
    void aKilledRankFailsOneWriteCleanlyAndAnotherThatAsksIsReplayed(@TempDir Path folder, @TempDir Path gates)
            throws Exception {
        Path lost = Files.writeString(folder.resolve("lost.h5"), "older");
        Path replayed = folder.resolve("replayed.h5");
        Path gate = gates.resolve("gate");
        List<Slab> slabs = List.of(Slab.of(1000, 2, 0).pausingAt(gate), Slab.of(1000, 2, 2000));
        CompletableFuture<WriteResult> first = ranks.startWrite("Matrix", lost, "communicator=two&blockSize=64", slabs);
        CompletableFuture<WriteResult> second =
                ranks.startWrite("Matrix", replayed, "communicator=one&blockSize=64&replay=true", slabs.subList(0, 1));
        Ranks.await("both are halfway", () -> Ranks.names(gates).equals(List.of("gate1", "gate3")));
        Files.delete(gates.resolve("gate3"));

        ProcessHandle.of(ranks.world().status().ranks().get(1).pid())
                .orElseThrow()
                .destroyForcibly();

        assertThatThrownBy(first::get).hasCauseInstanceOf(RankLostException.class);
        Files.createFile(gate);
        second.get();
        assertThat(lost).hasContent("older");
        H5py.check(replayed, "same(f['matrix'], np.arange(2000).reshape(-1, 2), 'f8')");
        assertThat(Ranks.names(folder)).containsExactly("lost.h5", "replayed.h5");
    }
}
