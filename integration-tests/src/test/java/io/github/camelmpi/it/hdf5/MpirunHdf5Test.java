package io.github.camelmpi.it.hdf5;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.api.RankLostException;
import io.github.camelmpi.api.WriteInput;
import io.github.camelmpi.api.WriteResult;
import io.github.camelmpi.it.hdf5.Tasks.Slab;
import io.github.camelmpi.world.LauncherKind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MpirunHdf5Test extends Hdf5Contract {

    @Override
    LauncherKind launcher() {
        return LauncherKind.MPIRUN;
    }

    /** On Lustre, Open MPI prefers ROMIO unasked. Its calls wait for every rank, so a failed one must still make them. */
    @ParameterizedTest
    @ValueSource(strings = {"0", "100"})
    void aRankThatFailsInMidRoundStopsTheOthersAndLeavesThemUsable(String romioPriority, @TempDir Path folder)
            throws Exception {
        Path file = folder.resolve("out.h5");
        WriteInput finished =
                WriteInput.empty().withCommon(folder.resolve("finished").toString());
        Map<String, String> environment = Map.of("OMPI_MCA_io_romio321_priority", romioPriority);
        try (Ranks three = new Ranks(LauncherKind.MPIRUN, 3, world -> world.setEnvironment(environment))) {
            assertThatThrownBy(() -> three.write("Trickle", file, "blockSize=64", finished))
                    .hasMessageContaining("no more rows today");
            assertThat(folder).isEmptyDirectory();

            three.write(
                    "Matrix",
                    file,
                    "blockSize=64",
                    List.of(Slab.of(1000, 2, 0), Slab.of(0, 2, 0), Slab.of(9, 2, 2000)));

            H5py.check(file, "same(f['matrix'], np.arange(2018).reshape(-1, 2), 'f8')");
        }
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
