package io.github.camelmpi.it.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Cores, devices and MPI programs, from the command line. */
class ResourceFlagsTest {
    /** Says what it was given, once so many of its kind have started. */
    private static final String GIVEN = """
        touch started.$$
        until [ $(ls started.* | wc -l) -ge $1 ]; do sleep 0.05; done
        echo "threads=$OMP_NUM_THREADS gpu=${CUDA_VISIBLE_DEVICES-all} cores=$(taskset -cp $$ | sed 's/.* //')"
        """;

    @TempDir
    Path folder;

    @BeforeEach
    void writeTheProgram() throws IOException {
        Files.writeString(folder.resolve("given.sh"), GIVEN);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        --ranks 4 --cpus-per-task 2                      | threads=2 gpu=all; threads=2 gpu=all
        --devices 4,5,6,7 --gpus-per-task 2              | threads=1 gpu=4,5; threads=1 gpu=6,7
        --devices 4,5 --gpus-per-task 0.5                | threads=1 gpu=4; threads=1 gpu=4; threads=1 gpu=5; threads=1 gpu=5
        --devices 4,5 --cpus-per-task 2                  | threads=2 gpu=4; threads=2 gpu=5
        --devices 4 --gpus-per-task 0                    | threads=1 gpu=
        """)
    void runsGetTheirCoresAndDevices(String flags, String expected) throws Exception {
        String[] each = expected.split("; ");
        Invocation map =
                map(each.length, flags + " -- sh given.sh " + each.length).exitsWith(0);
        assertThat(results(map))
                .map(result -> result.replaceFirst(" cores=.*", ""))
                .containsExactlyInAnyOrder(each);
        assertThat(map.err()).doesNotContain("unused");
    }

    @Test
    void pinnedRunsHaveCoresOfTheirOwn() throws Exception {
        assumeThat(Runtime.getRuntime().availableProcessors()).isGreaterThan(1);
        assertThat(results(map(2, "--ranks 2 --pin -- sh given.sh 2").exitsWith(0)))
                .hasSize(2)
                .doesNotHaveDuplicates()
                .allMatch(result -> result.matches(".* cores=\\d+"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        --ranks 2 --cpus-per-task 3                  | it needs 3 ranks, one for each core, but the world has only 2
        --ranks 2 --devices 0 --gpus-per-task 2      | devices lists only 1
        --ranks 2 --devices auto --gpus-per-task 3   | a job has at most 2 ranks and 2 devices
        --gpus-per-task 1.5                          | expected a whole number, or a share of one device
        --mpi-ranks 2 --ranks 2 --persistent         | mpiRanks is for a program that starts once per task
        """)
    void aRequestThatCanNeverFitIsRefused(String flags, String words) throws Exception {
        Invocation map = Invocation.shell(
                        folder, "seq 9 | CUDA_VISIBLE_DEVICES=2,3 $CLI map " + flags + " -- touch ran")
                .exitsWith(2);
        assertThat(map.err()).contains(words);
        assertThat(folder.resolve("ran")).doesNotExist();
    }

    @Test
    void devicesThatStayUnusedDrawANotice() throws Exception {
        assertThat(map(1, "--ranks 2 --devices 0,1,2 --gpus-per-task 2 -- sleep 1")
                        .exitsWith(0)
                        .err())
                .contains("1 of the 3 devices of", "stay unused");
    }

    @Test
    @Tag("debian")
    void anMpiProgramRunsOnceAsAJobOfItsOwnOnItsCores() throws Exception {
        assumeThat(Runtime.getRuntime().availableProcessors()).isGreaterThan(1);
        MpiProgram.buildIn(folder);
        assertThat(results(map(3, "--ranks 2 --mpi-ranks 2 --devices 4,5 --gpus-per-task 1 -- ./places")
                        .exitsWith(0)))
                .hasSize(3)
                .allMatch(result ->
                        result.matches("\\S+ cores=1 core=(\\d+) gpu=4;\\S+ cores=1 core=(?!\\1 )\\d+ gpu=5"));
        assertThat(map(1, "--ranks 2 --mpi-ranks 2 -- ./places diverged")
                        .exitsWith(1)
                        .out())
                .contains("exited with status 7", "diverged");
        assertThat(results(map(1, "--ranks 2 --mpi-ranks 1 -- echo x : y").exitsWith(0)))
                .containsExactly("x : y");
    }

    @Test
    @Tag("debian")
    void aSweepTakesThemTooAndPointsCopiesToMpiRanks() throws Exception {
        Files.writeString(folder.resolve("space.yaml"), "hyperparameter: {x: {domain: uniform, data: [0, 1]}}");
        String sweep = "$CLI sweep space.yaml --ranks 2 --trials 3 ";
        assertThat(Invocation.shell(folder, sweep + "--out a --mpi-ranks 2 -- printenv OMPI_COMM_WORLD_SIZE")
                        .exitsWith(0)
                        .out())
                .contains("\"loss\":2.0");
        assertThat(Invocation.shell(folder, sweep + "--out b --ranks-per-trial 2 -- echo 1")
                        .exitsWith(0)
                        .err())
                .containsOnlyOnce("--mpi-ranks");
    }

    private Invocation map(int inputs, String rest) throws IOException {
        return Invocation.shell(folder, "seq " + inputs + " | $CLI map --result text " + rest);
    }

    private static List<String> results(Invocation map) {
        return map.out()
                .lines()
                .map(line -> line.replaceFirst(".*\"result\":\"(.*)\"}", "$1"))
                .toList();
    }
}
