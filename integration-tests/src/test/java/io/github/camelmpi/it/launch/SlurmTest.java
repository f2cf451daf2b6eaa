package io.github.camelmpi.it.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.camelmpi.it.cli.MpiProgram;
import io.github.camelmpi.it.collective.Platforms;
import io.github.camelmpi.support.program.CommandLines;
import io.github.camelmpi.world.LaunchConfiguration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The command line under real Slurm on three nodes. The batch scripts are those of docs/clusters.md. */
@Tag("full")
class SlurmTest {

    private static final int TRIALS = 40;
    private static final int WITH_MPIRUN = 0;
    private static final int ATTACHED = 1;

    /** Once ten trials have started, the others wait for as long as the file "hold" exists. */
    private static final String TRAIN = """
            import os, socket, sys, time
            with open(f"started.{socket.gethostname()}.{os.getpid()}", "w"):
                pass
            while os.path.exists("hold") and sum(name.startswith("started") for name in os.listdir()) > 10:
                time.sleep(0.1)
            print(float(sys.argv[1].split("=")[1]))
            """;

    @TempDir
    static Path shared;

    private static Cluster cluster;
    private Path folder;

    @BeforeAll
    static void startSlurm() throws IOException {
        cluster = new Cluster(shared, "--slurm");
    }

    @AfterAll
    static void stopSlurm() throws Exception {
        cluster.close();
    }

    @BeforeEach
    void makeAFolder() throws IOException {
        folder = cluster.newFolder();
    }

    @AfterEach
    void nothingIsLeftBehind() throws Exception {
        cluster.run("scancel --me");
        cluster.awaitNoJob();
        assertThat(cluster.leftovers()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"mpirun", "srun", "mpirun on MPICH", "srun on MPICH"})
    void theSizeComesFromTheAllocationAndADeadRankIsNamedAndReplaced(String choice) throws Exception {
        String launcher = flagsFor(choice);
        Cluster.Command map =
                cluster.start("seq 12 >in; salloc --nodes=3 --ntasks=3 camel-mpi map --input in --launcher " + launcher
                        + " -- sh where.sh");
        cluster.awaitRanks(map, 3);

        String others = cluster.run("cat pid.0 pid.2");
        cluster.run("dead=$(cat pid.1) && rm pid.1 && kill -KILL $dead");
        cluster.awaitRanks(map, 3);
        assertThat(cluster.run("cat pid.0 pid.2 && kill -0 $(cat pid.0 pid.2)"))
                .as("the other nodes' jobs")
                .isEqualTo(others);

        assertThat(cluster.results(map)).hasSize(12).containsOnly("node1 0/3", "node2 1/3", "node3 2/3");
        assertThat(map.errors()).contains("rank 1 (node2) died");
    }

    @ParameterizedTest
    @ValueSource(strings = {"mpirun", "srun", "mpirun on MPICH", "srun on MPICH"})
    void jobsMayShareNodesOrSpanThem(String choice) throws Exception {
        String launcher = flagsFor(choice);
        Cluster.Command map = cluster.start(
                "seq 12 >in; salloc --nodes=3 --ntasks=6 env CUDA_VISIBLE_DEVICES=4,6 camel-mpi map --input in --devices auto -p ranksPerJob=3 --launcher "
                        + launcher + " -- sh where.sh");

        cluster.awaitRanks(map, 6);

        assertThat(cluster.results(map))
                .containsOnly(
                        "node1 0/6 gpu 4",
                        "node1 1/6 gpu 6",
                        "node2 2/6 gpu 4",
                        "node2 3/6 gpu 6",
                        "node3 4/6 gpu 4",
                        "node3 5/6 gpu 6");
    }

    @ParameterizedTest
    @ValueSource(strings = {"mpirun", "srun"})
    void mpiProgramsRunSideBySideOnTheirOwnNodesAndCores(String launcher) throws Exception {
        MpiProgram.buildIn(folder);
        String map =
                "seq 4 >in; salloc --nodes=3 --ntasks=6 camel-mpi map --input in --result text --launcher " + launcher;
        assertThat(cluster.results(cluster.start(map + " --mpi-ranks 2 -- ./places")))
                .hasSize(4)
                .allMatch(places -> places.matches("(node\\d) cores=1 core=(\\d+) gpu=;\\1 cores=1 core=(?!\\2 ).*"));
        assertThat(cluster.results(cluster.start(map + " --mpi-ranks 3 -p ranksPerJob=6 -- ./places")))
                .map(places -> places.replaceAll(" cores=1 core=\\d+ gpu=", ""))
                .containsOnly("node1;node1;node2", "node2;node3;node3");
    }

    @Test
    void underSrunEachRankGetsADeviceOfItsNode() throws Exception {
        Cluster.Command map = cluster.start("seq 8 >in; salloc --nodes=2 --ntasks=4 env CUDA_VISIBLE_DEVICES=4,6"
                + " camel-mpi map --input in --launcher srun --devices auto -- sh where.sh");
        cluster.awaitRanks(map, 4);

        assertThat(cluster.results(map))
                .containsOnly("node1 0/4 gpu 4", "node1 1/4 gpu 6", "node2 2/4 gpu 4", "node2 3/4 gpu 6");
    }

    @Test
    void aStepThatSlurmRefusesFailsInSlurmsWords() throws Exception {
        Cluster.Command map =
                cluster.start("echo 1 | camel-mpi map --launcher srun -p launcherArguments=--partition=none -- cat");

        assertThat(map.status()).isEqualTo(1);
        assertThat(map.errors()).contains("srun: error", "partition");
    }

    @Test
    void theDocumentedScriptStopsOnSlurmsSignalAndResumes() throws Exception {
        writeBatchJob(WITH_MPIRUN);
        Path hold = Files.createFile(folder.resolve("hold"));
        Cluster.Command first = cluster.start("sbatch --wait job.sh");
        await().atMost(Cluster.DEADLINE)
                .until(() -> started().size() >= 14 || !first.process().isAlive());

        cluster.run("scancel --me --batch --signal=TERM");
        assertThat(first.status()).as(this::jobOutput).isNotZero();
        List<String> finished = trials();
        assertThat(finished).hasSizeBetween(1, 10);

        Files.delete(hold);
        submit();
        assertThat(trials()).hasSize(TRIALS).containsAll(finished);
    }

    @Test
    void theDocumentedAttachedScriptRunsOnEveryNode() throws Exception {
        writeBatchJob(ATTACHED);

        submit();

        assertThat(trials()).hasSize(TRIALS).allMatch(trial -> trial.contains(",ok,"));
        assertThat(started()).containsOnly("node1", "node2");
    }

    private static String flagsFor(String choice) {
        if (!choice.endsWith(" on MPICH")) {
            return choice;
        }
        LaunchConfiguration mpich = new LaunchConfiguration();
        Platforms.mpich(mpich);
        return choice.replace(
                "on MPICH",
                CommandLines.quote(List.of("-p", "mpirun=" + mpich.getMpirun(), "-p", "java=" + mpich.getJava())));
    }

    private void submit() throws Exception {
        assertThat(cluster.start("sbatch --wait job.sh").status())
                .as(this::jobOutput)
                .isZero();
    }

    private void writeBatchJob(int number) throws IOException {
        List<String> scripts = Pattern.compile("(?s)```sh\n(#!/bin/sh\n.*?)```")
                .matcher(Files.readString(Cluster.CHECKOUT.resolve("docs/clusters.md")))
                .results()
                .map(block -> block.group(1))
                .toList();
        Files.writeString(folder.resolve("job.sh"), scripts.get(number));
        Files.writeString(folder.resolve("train.py"), TRAIN);
        Files.writeString(
                folder.resolve("space.yaml"), "hyperparameter: {lr: {domain: uniform, data: [0, 1], type: float}}");
    }

    private List<String> trials() throws IOException {
        return Files.readAllLines(folder.resolve("runs/lr/trials.csv")).stream()
                .skip(1)
                .toList();
    }

    /** The node of each trial that has started. */
    private List<String> started() {
        return Stream.of(folder.toFile().list((parent, name) -> name.startsWith("started.")))
                .map(name -> name.split("\\.")[1])
                .toList();
    }

    private String jobOutput() {
        return Stream.of(folder.toFile().listFiles((parent, name) -> name.startsWith("slurm-")))
                .map(file -> Cluster.read(file.toPath()))
                .collect(Collectors.joining());
    }
}
