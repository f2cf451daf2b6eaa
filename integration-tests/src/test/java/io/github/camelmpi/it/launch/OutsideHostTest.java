package io.github.camelmpi.it.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.camelmpi.it.component.OutsideProject;
import io.github.camelmpi.it.hdf5.H5py;
import io.github.camelmpi.support.Checksums;
import io.github.camelmpi.support.program.CommandLines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A host that has only Java and ssh, and real Slurm behind a real sshd that forwards no ports. */
@Tag("full")
class OutsideHostTest {

    private static final String SSH = "ssh -F /run/ssh/config login";

    @TempDir
    static Path shared;

    private static Cluster cluster;

    /** The ranks' working directory, and the host's. */
    private Path remote;

    private Path local;

    @BeforeAll
    static void startTheCluster() throws IOException {
        cluster = new Cluster(shared, "--slurm", "--ssh");
    }

    @AfterAll
    static void stopTheCluster() throws Exception {
        cluster.close();
    }

    @BeforeEach
    void makeFolders() throws IOException {
        remote = cluster.newFolderIn(shared.resolve("cluster"));
        local = Files.createTempDirectory(shared.resolve("outside"), "host");
    }

    @AfterEach
    void nothingIsLeftBehind() throws Exception {
        try {
            cluster.run("ip link set uplink up");
            cluster.awaitEmptyQueue();
            cluster.awaitNoJob();
            assertThat(cluster.leftovers()
                            + cluster.run("ls -A ../shared/worlds; outside /mnt ls /tmp | grep camel-mpi || :"))
                    .isEmpty();
        } finally {
            cluster.run("scancel --me");
        }
    }

    @Test
    void theDemoRunsFromAHostWithNeitherMpiNorTheClustersFiles() throws Exception {
        assertThat(outside("mpirun --version || sbatch --version || ls " + quote(remote))
                        .status())
                .isNotZero();

        Cluster.Command demo = camelMpi("demo --out demo -p ranksPerJob=2 -p maxJobs=2", "");

        assertThat(demo.succeed()).contains("Best probe");
        assertThat(local.resolve("demo").toFile().list()).contains("best.json", "report.html", "trials.csv");
        assertThat(remote.resolve("demo").toFile().list()).containsExactlyInAnyOrder("circuit", "weights.h5");
        assertThat(local.resolve("demo/weights.h5")).hasSameBinaryContentAs(remote.resolve("demo/weights.h5"));
        H5py.check(local.resolve("demo/weights.h5"), "assert f['electrodes/default/scaling_factors'].shape[1] == 33");

        Cluster.Command doctor = camelMpi("doctor", "");
        assertThat(doctor.succeed())
                .contains("ok    Login", "ok    MPI        node1: ", "ok    HDF5", "Everything works.");
        assertThat(doctor.errors()).as("the jars are staged once").doesNotContain("Staging");
    }

    @Test
    @Timeout(value = 15, unit = TimeUnit.MINUTES)
    void aSweepOutlivesSeveralOneMinuteJobsAndACancellationWithNoTrialLost() throws Exception {
        Files.writeString(
                local.resolve("space.yaml"), "hyperparameter: {x: {domain: uniform, data: [0, 1], type: float}}");
        Files.writeString(local.resolve("train.sh"), """
                echo $SLURM_JOB_ID >>"$2/jobs"
                sleep 5
                echo $1
                """);
        Cluster.Command sweep = camelMpi(
                "sweep space.yaml --out runs/x --trials 56 --solver random --retries 0 -p stage=train.sh -p ranksPerJob=2 -p sbatch[time]=1",
                " -- sh train.sh {x} {trial_dir}");

        await().atMost(Cluster.DEADLINE)
                .until(() -> Files.exists(remote.resolve("runs/x/trials/5/jobs"))
                        || !sweep.process().isAlive());
        cluster.run("scancel --me");
        await().atMost(Duration.ofMinutes(10)).until(() -> !sweep.process().isAlive());

        sweep.succeed();
        List<String> trials = Files.readAllLines(local.resolve("runs/x/trials.csv"));
        assertThat(trials.subList(1, trials.size())).hasSize(56).allMatch(trial -> trial.contains(",ok,"));
        assertThat(cluster.run("sort -u runs/x/trials/*/jobs").lines()).hasSizeGreaterThanOrEqualTo(4);
        assertThat(cluster.run("cat runs/x/trials/*/jobs").lines())
                .as("only the cancellation interrupts trials")
                .hasSizeBetween(57, 58);
        assertThat(local.resolve("runs/x/trials")).doesNotExist();

        Cluster.Command afresh = camelMpi("sweep space.yaml --out runs/x --trials 1", " -- echo 1", "rm -r runs; ");
        assertThat(afresh.status()).isEqualTo(2);
        assertThat(afresh.errors()).contains("a trial that the journal here does not know");
    }

    @Test
    void aCampaignResumesOnTheHostAndItsLogsComeThere() throws Exception {
        String program = " -- sh -c 'echo ran $1 >>ran; echo note $1 >&2; echo $1' sh";
        camelMpi("map --lines --input in --out study", program, "seq 2 >in; ").succeed();
        Cluster.Command more = camelMpi("map --lines --input in --out study", program, "seq 3 >in; ");

        assertThat(more.succeed().lines()).hasSize(3);
        assertThat(Files.readAllLines(remote.resolve("ran"))).containsExactlyInAnyOrder("ran 1", "ran 2", "ran 3");
        assertThat(outside("camel-mpi log --stderr study 0; camel-mpi log --stderr study 2")
                        .succeed()
                        .lines())
                .containsExactly("note 1", "note 3");
    }

    @Test
    void runningTasksNeverNoticeACutAndRestoredLink() throws Exception {
        Cluster.Command map = camelMpi(
                "map --input in -p ranksPerJob=2 -p heartbeatTimeout=10s",
                " -- sh -c 'echo $CAMEL_MPI_ATTEMPT >>attempts; sh where.sh'",
                "seq 12 >in; ");
        cluster.awaitRanks(map, 2);
        List<String> job = cluster.queue("%i");

        cluster.run("ip link set uplink down");
        cluster.awaitLog(map, "has dropped");
        Files.createFile(remote.resolve("go"));
        await().during(Duration.ofSeconds(20)).atMost(Cluster.DEADLINE).until(map.process()::isAlive);
        assertThat(cluster.queue("%i")).isEqualTo(job);
        cluster.run("ip link set uplink up");

        assertThat(cluster.results(map)).hasSize(12).containsOnly("node1 0/2", "node1 1/2");
        assertThat(Files.readAllLines(remote.resolve("attempts"))).hasSize(12).containsOnly("1");
    }

    @Test
    void aLinkThatStaysCutEndsTheJobAndTheCommand() throws Exception {
        Cluster.Command map = camelMpi("map --input in -p reconnectTimeout=10s", " -- sh where.sh", "seq 12 >in; ");
        cluster.awaitRanks(map, 1);

        cluster.run("ip link set uplink down");

        assertThat(map.status()).isEqualTo(1);
        assertThat(map.errors()).contains("has been down for 10 s (reconnectTimeout)");
        cluster.awaitEmptyQueue();
        cluster.awaitNoJob();
        cluster.run("ip link set uplink up; rm -rf ../shared/worlds/*");
    }

    @Test
    void aKilledHostTakesItsJobsWithIt() throws Exception {
        Cluster.Command map = camelMpi(
                "map --input in -p reconnectTimeout=1h", " -- sh where.sh", "seq 12 >in; echo $$ >host; exec ");
        cluster.awaitRanks(map, 1);

        cluster.run("kill -KILL $(cat " + quote(local.resolve("host")) + ")");

        assertThat(map.status()).isNotZero();
    }

    @Test
    void aPipelineKeepsItsManifestHereAndItsCircuitAndWeightsThere() throws Exception {
        Files.writeString(remote.resolve("segments.csv"), "id,section,x,y,z\n1,0,0,0,0\n1,1,0,5,0\n1,1,0,25,10\n");
        Files.writeString(
                remote.resolve("score.sh"), "printf 'name,x,y,z\\ntip,%s,0,50\\n' $1 >\"$2/electrodes.csv\"; echo $1");
        Files.writeString(
                local.resolve("space.yaml"),
                "{hyperparameter: {x: {domain: uniform, data: [0, 9], type: float}}, max_iterations: 3}");
        Files.writeString(local.resolve("run.yaml"), """
                - templatedRoute:
                    routeTemplateRef: mpi-sweep-export
                    parameters:
                      - {name: runs, value: runs}
                      - {name: task, value: score}
                      - {name: config, value: space.yaml}
                      - {name: segments, value: segments.csv}
                      - {name: fetch, value: "true"}
                """);

        camelMpi("run run.yaml --once -p 'programs[score]=sh score.sh {x} {trial_dir}'", "")
                .succeed();

        Path run = local.resolve("runs/latest").toRealPath();
        Path weights = remote.resolve("runs").resolve(run.getFileName()).resolve("weights.h5");
        assertThat(run.resolve("weights.h5")).hasSameBinaryContentAs(weights);
        assertThat(run.resolve("manifest.json"))
                .content()
                .contains("succeeded", weights.toString(), Checksums.sha256(remote.resolve("segments.csv")));
        assertThat(camelMpi("inspect runs/" + run.getFileName() + "/weights.h5", "")
                        .succeed())
                .contains("is valid");
    }

    @Test
    void theJmsExampleTakesMessagesToTheClusterAndBack() throws Exception {
        OutsideProject.build("jms-cluster", local);

        Cluster.Command example = outside(
                "cd project && java -Dcamel.component.mpi.ssh=" + quote(SSH) + " -Dcamel.component.mpi.remoteDirectory="
                        + quote(remote) + " -jar target/factors.jar 91 1001 600851475143");

        assertThat(example.succeed())
                .contains(
                        "91 = 7 13, from node",
                        "1001 = 7 11 13, from node",
                        "600851475143 = 71 839 1471 6857, from node");
        assertThat(remote.resolve(".camel-mpi/worlds")).isEmptyDirectory();
    }

    private Cluster.Command camelMpi(String arguments, String program) throws IOException {
        return camelMpi(arguments, program, "");
    }

    private Cluster.Command camelMpi(String arguments, String program, String before) throws IOException {
        return outside(
                before + "camel-mpi " + arguments + " --launcher sbatch -p ssh=" + quote(SSH) + " -p remoteDirectory="
                        + quote(remote) + " -p sharedDirectory=" + quote(shared.resolve("cluster/shared")) + program);
    }

    private Cluster.Command outside(String shellLine) throws IOException {
        Files.createDirectories(shared.resolve("cluster/shared/worlds"));
        return cluster.start("exec outside /mnt/" + local.getFileName() + " sh -c " + quote(shellLine));
    }

    private static String quote(Object word) {
        return CommandLines.quote(List.of(word.toString()));
    }
}
