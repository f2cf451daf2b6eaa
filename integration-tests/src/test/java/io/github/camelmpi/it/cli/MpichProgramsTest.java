package io.github.camelmpi.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.it.collective.Platforms;
import io.github.camelmpi.it.hdf5.H5py;
import io.github.camelmpi.world.WorldConfiguration;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What Hydra, left to itself, would hang on or take for a success. */
@Tag("full")
class MpichProgramsTest {

    private static final String LEAVES = """
            #include <mpi.h>
            #include <stdio.h>
            int main(int argc, char **argv) {
                int rank;
                MPI_Init(&argc, &argv);
                MPI_Comm_rank(MPI_COMM_WORLD, &rank);
                if (argc > 1 && rank == *argv[1] - '0') return 0;
                MPI_Barrier(MPI_COMM_WORLD);
                puts("7");
                return MPI_Finalize();
            }
            """;

    private static final WorldConfiguration MPICH = new WorldConfiguration();
    private static Path folder;

    @BeforeAll
    static void build(@TempDir Path temporary) throws Exception {
        folder = temporary;
        Platforms.mpich(MPICH);
        MpiProgram.buildIn(folder);
        Path prefix = Path.of(MPICH.getMpirun()).getParent().getParent();
        H5py.run(
                "gcc",
                "-I" + prefix + "/include",
                Files.writeString(folder.resolve("leaves.c"), LEAVES).toString(),
                "-o",
                folder + "/leaves",
                "-L" + prefix + "/lib",
                "-Wl,-rpath," + prefix + "/lib",
                "-lmpi");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            ./leaves                                       # 0 # "result":7
            cat                                            # 0 # "result":1
            ./leaves 0                                     # 1 # exited with status
            ./leaves 1                                     # 1 # exited with status
            sh -c '[ $PMI_RANK = 0 ] || exit 3; ./leaves'  # 1 # exited with status 3
            ./places                                       # 1 # was built with Open MPI
            """)
    void aProgramEndsAsItWouldUnderOpenMpi(String program, int status, String says) throws Exception {
        String map = "echo 1 | $CLI map --ranks 2 --mpi-ranks 2 -p 'mpirun=%s' -p 'java=%s' -- %s"
                .formatted(MPICH.getMpirun(), MPICH.getJava(), program);

        assertThat(Invocation.shell(folder, map).exitsWith(status).out()).contains(says);
    }
}
