package io.github.camelmpi.it.hdf5;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.collective.ParallelFile;
import io.github.camelmpi.world.LauncherKind;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real ranks on what clusters have: quotas that are reported late, no locks, and ROMIO. */
class ClusterStorageTest {

    static final class IsRomio implements Task<String, Boolean> {
        @Override
        public Boolean run(String path, TaskContext context) {
            ParallelFile file = ParallelFile.open(context.communicator(), Path.of(path), Map.of());
            boolean romio = file.isServedByRomio();
            file.close();
            return romio;
        }
    }

    private static Path standIn;

    @TempDir
    Path folder;

    @BeforeAll
    static void compileStandIn(@TempDir Path build) throws Exception {
        Path source = build.resolve("network_file_system.c");
        try (InputStream text = ClusterStorageTest.class.getResourceAsStream("network_file_system.c")) {
            Files.copy(text, source);
        }
        standIn = build.resolve("network_file_system.so");
        H5py.run("gcc", "-shared", "-fPIC", "-o", standIn.toString(), source.toString(), "-ldl");
    }

    private static Ranks onNetwork(String variable, String value) {
        Map<String, String> environment = Map.of("LD_PRELOAD", standIn.toString(), variable, value);
        return new Ranks(LauncherKind.MPIRUN, 2, world -> world.setEnvironment(environment));
    }

    @Test
    void aQuotaThatOnlyAFlushRevealsFailsAWriteWithoutSync() throws Exception {
        Path file = Files.writeString(folder.resolve("out.h5"), "older");
        try (Ranks ranks = onNetwork("QUOTA_BYTES", "400000")) {
            for (String options : List.of("sync=false", "sync=false&collective=false", "sync=true")) {
                assertThatThrownBy(() -> ranks.write("", file, options, new double[100_000]))
                        .hasMessageContainingAll("cannot write " + file, "a quota used up");
                assertThat(file).hasContent("older");
            }

            ranks.write("", file, "sync=false", List.of(1, 2));
        }
        H5py.check(file, "same(f['data'], [1, 2], 'i8')");
        assertThat(Ranks.names(folder)).containsExactly("out.h5");
    }

    @ParameterizedTest
    @ValueSource(strings = {"37", "524"})
    void aFileIsWrittenAddedToAndReadWhereLocksFail(String errno) throws Exception {
        Path file = folder.resolve("out.h5");
        Path virtual = H5py.create(folder.resolve("virtual.h5"), """
                layout = h5py.VirtualLayout((2,), 'i8')
                layout[:] = h5py.VirtualSource('out.h5', 'a', (2,))
                f.create_virtual_dataset('b', layout)
                """);
        String read = "mpi:read:Sum?reduce=sum&dataset=b&file=";
        try (Ranks ranks = onNetwork("FLOCK_ERRNO", errno)) {
            ranks.write("", file, "dataset=a", List.of(1, 2));
            ranks.write("", file, "dataset=b&fileExist=Append", List.of(3, 4));

            assertThat(ranks.request(read + file, null, Map.of())).isEqualTo(7.0);
            assertThatThrownBy(() -> ranks.request(read + virtual, null, Map.of()))
                    .hasMessageContaining("set HDF5_USE_FILE_LOCKING=FALSE");
        }
        H5py.check(file, "same(f['a'], [1, 2], 'i8'); same(f['b'], [3, 4], 'i8')");
    }

    @ParameterizedTest
    @CsvSource({"io = ompio,false", "io = ^ompio,true", "io_ompio_priority = 1,true"})
    @Tag("debian")
    void romioIsNoticedHoweverItIsChosen(String setting, boolean romio) throws Exception {
        Path parameters = Files.writeString(folder.resolve("mca-params.conf"), setting + "\n");
        Path file = folder.resolve("out.h5");
        try (Ranks ranks = new Ranks(LauncherKind.MPIRUN, 2, world -> {
            world.setEnvironment(Map.of("OMPI_MCA_mca_base_param_files", parameters.toString()));
            world.setTasks(Map.of("isRomio", IsRomio.class.getName()));
        })) {
            ranks.write("", file, "", List.of(1, 2, 3));

            assertThat(ranks.request("mpi:all:isRomio", file.toString(), Map.of()))
                    .isEqualTo(List.of(romio, romio));
        }
        H5py.check(file, "same(f['data'], [1, 2, 3], 'i8')");
    }
}
